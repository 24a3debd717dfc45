// A step's events as loops over pairs of sprites, which stay right while the game destroys sprites inside them.

import { type CollisionEvents, Phase } from "hitmask/core";
import type { Member, Members } from "./members";
import type { SpriteCollision } from "./types";

type Loop<S> = (selfLayers?: number, otherLayers?: number) => Iterable<SpriteCollision<S>>;

/** Makes `begun`, `colliding` or `ended`: a loop over the events of these phases. */
export function loopOver<S>(phases: readonly number[], events: CollisionEvents, members: Members<S>): Loop<S> {
  /** Each event is looked at only when its turn comes, after all that the loop's body did before. */
  function* collisions(selfLayers?: number, otherLayers?: number): Generator<SpriteCollision<S>> {
    const { steps } = members;
    const turned = (self: Member<S>, other: Member<S>): SpriteCollision<S> | null =>
      self.sprite && isOn(self, selfLayers) && isOn(other, otherLayers)
        ? { self: self.sprite, other: other.sprite }
        : null;

    for (const index of earliestFirst(events, phases)) {
      if (members.steps !== steps)
        throw new Error("The space stepped inside a loop over its events. Step after the loop.");
      const a = members.withId(events.a[index]);
      const b = members.withId(events.b[index]);
      if (!a || !b || ((a.hasLeft || b.hasLeft) && events.phase[index] !== Phase.End)) continue;
      const collision = turned(a, b) ?? turned(b, a);
      if (collision) yield collision;
    }
  }

  return (selfLayers, otherLayers) => {
    checkLayers("selfLayers", selfLayers);
    checkLayers("otherLayers", otherLayers);
    return { [Symbol.iterator]: () => collisions(selfLayers, otherLayers) };
  };
}

function isOn({ layer }: Member<unknown>, layers = -1): boolean {
  return (layer & layers) !== 0 || layers === -1;
}

function earliestFirst({ count, phase, fraction }: CollisionEvents, phases: readonly number[]): number[] {
  const order: number[] = [];
  for (let index = 0; index < count; index++) if (phases.includes(phase[index])) order.push(index);
  return order.sort((first, second) => fraction[first] - fraction[second]);
}

function checkLayers(name: string, layers: unknown): void {
  if (layers === undefined || Number.isInteger(layers)) return;
  const shown = typeof layers === "object" && layers !== null ? "an object" : String(layers);
  throw new TypeError(`${name} is ${shown}, but must be a set of layers, such as 1 << 3.`);
}
