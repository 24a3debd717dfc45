// How Phaser games keep their scenes: in groups, with what is out of play made inactive.

import { afterCalls } from "./after-calls";
import type { Scene } from "./engine";
import { type Container, movedBodyOf } from "./phaser-engine";
import { type TileLayer, TileMasks } from "./phaser-tiles";

/** A game object, a Group, or a display list. */
interface Node extends Container {
  readonly parentContainer?: Node | null;
  readonly displayList?: Node | null;
  readonly list?: Node[];
  readonly visible?: boolean;
  readonly alpha?: number;
  readonly depth: number;
  getChildren(): Node[];
  contains(child: object): boolean;
}

/**
 * The first argument is the child, where there is one. A Group's `remove` is a listener of its members, which it could
 * not take off again if it were wrapped. So the callback that it calls stands in for it.
 */
const GROUP_METHODS = ["add", "internalRemoveCallback", "clear"];
const CONTAINER_METHODS = ["addHandler", "removeHandler"];

export const phaserScene: Scene<Container> = {
  addedKinds: "a Sprite, an Image, a Group, a Container, a TilemapLayer, a Zone, a Rectangle or a TileSprite of Phaser",
  rests(node, isFamily) {
    if (!node.active) return true;
    for (let at = node.parentContainer; at; at = at.parentContainer) if (!at.active && isFamily(at)) return true;
    return false;
  },
  childrenOf: (holder) => (holder as Node).list ?? (holder as Node).getChildren(),
  holds: (holder, child) => (holder as Node).list?.includes(child as Node) ?? (holder as Node).contains(child),
  listen(node, kind, listener) {
    const onDestroy = (): void => listener.onDestroy();
    const onChild = (_: string, [child]: unknown[]): void =>
      listener.onChild(typeof child === "object" && !Array.isArray(child) ? (child as Container) : undefined);
    const stops = [
      kind !== "group" && afterCalls(node, ["setActive", "disableBody"], () => node.active || listener.onRest()),
      kind === "group" && afterCalls(node, GROUP_METHODS, onChild),
      kind === "container" && afterCalls(node, CONTAINER_METHODS, onChild),
    ];
    node.on("destroy", onDestroy);
    return () => {
      node.off("destroy", onDestroy);
      for (const stop of stops) if (stop) stop();
    };
  },
  drawOrderOf(node) {
    if ("setRectangleDropZone" in node) return null;
    const order: number[] = [];
    for (let at = node as Node, isTop = false; !isTop; ) {
      const holder = at.parentContainer ?? at.displayList;
      if (!holder?.list || at.visible === false || at.alpha === 0) return null;
      // A container draws in the order of its list, and a display list by depth first.
      order.unshift(at.parentContainer ? 0 : at.depth, holder.list.indexOf(at));
      isTop = holder.visible === undefined;
      at = holder;
    }
    return order;
  },
  isAhead(node) {
    for (let at: Container | null | undefined = node; at; at = at.parentContainer) if (movedBodyOf(at)) return true;
    return false;
  },
  tilesOf: (layer, cut) => new TileMasks(layer as TileLayer, cut),
};
