// How PixiJS games keep their scenes: what is out of play is hidden, or taken off the stage.

import type { Scene } from "./engine";
import type { Container } from "./pixi-engine";

interface Node extends Container {
  readonly children: Node[];
  readonly parent: Node | null;
  readonly isRenderGroup: boolean;
  readonly sortableChildren: boolean;
  readonly renderable: boolean;
  readonly alpha: number;
  readonly zIndex: number;
}

/** Those that were seen in a container, and under one that has been rendered. PixiJS has no other mark of a stage. */
const hadParent = new WeakSet<object>();
const wasOnStage = new WeakSet<object>();

function rests(node: Container): boolean {
  let top = node as Node;
  for (; top.visible && top.parent; top = top.parent) if (!hadParent.has(top)) hadParent.add(top);
  if (!top.visible || hadParent.has(top)) return true;
  if (!top.isRenderGroup) return wasOnStage.has(node);
  if (!wasOnStage.has(node)) wasOnStage.add(node);
  return false;
}

export const pixiScene: Scene<Container> = {
  addedKinds: "a Sprite, an AnimatedSprite, a TilingSprite or a Container of PixiJS 8",
  rests,
  childrenOf: (container) => (container as Node).children,
  holds: (container, child) => child.parent === container,
  listen(node, kind, listener) {
    // One that joins as its container gets it hears "added" only afterwards.
    let isLoose = node.parent === null;
    const events = Object.entries({
      destroyed: () => listener.onDestroy(),
      added() {
        if (isLoose) listener.onParent();
        isLoose = false;
      },
      removed() {
        isLoose = true;
        hadParent.add(node);
      },
      visibleChanged: () => node.visible || listener.onRest(),
      ...(kind === "container" && {
        childAdded: (child: Container) => listener.onChild(child),
        childRemoved: (child: Container) => listener.onChild(child),
      }),
    });
    for (const [event, handler] of events) node.on(event, handler);
    return () => {
      for (const [event, handler] of events) node.off(event, handler);
    };
  },
  drawOrderOf(node) {
    const order: number[] = [];
    for (let at: Node | null = node as Node; at; at = at.parent) {
      const { parent } = at as Node;
      if (!at.renderable || at.alpha === 0) return null;
      if (parent) order.unshift(parent.sortableChildren ? at.zIndex : 0, parent.children.indexOf(at));
    }
    return order;
  },
};
