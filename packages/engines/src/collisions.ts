// A step's events as loops over pairs of sprites, which stay right while the game destroys or pools sprites inside them.

import { type CollisionEvents, Phase, type Point, type Space } from "hitmask/core";
import type { Follower } from "./follower";
import type { Member, Members } from "./members";
import type { SpriteCollision } from "./types";

type Loop<N> = (selfLayers?: number, otherLayers?: number) => Iterable<SpriteCollision<N>>;

export class Collisions<N extends Point> {
  constructor(
    private readonly space: Space,
    private readonly members: Members<N>,
    private readonly follower: Follower<N>,
  ) {}

  /** Makes `begun`, `colliding` or `ended`. */
  loopOver(...phases: number[]): Loop<N> {
    return (selfLayers, otherLayers) => {
      checkLayers("selfLayers", selfLayers);
      checkLayers("otherLayers", otherLayers);
      return { [Symbol.iterator]: () => this.collisions(phases, selfLayers, otherLayers) };
    };
  }

  private *collisions(phases: number[], selfLayers?: number, otherLayers?: number): Generator<SpriteCollision<N>> {
    const { members, follower, space } = this;
    const { events } = space;
    const fits = (self: Member<N>, other: Member<N>): boolean =>
      self.node !== null && isOn(self, selfLayers) && isOn(other, otherLayers);
    let wholes: Map<number, number> | undefined;

    const pairs = space.internal.loopOver(phases, (event) => {
      const a = members.withId(events.a[event]);
      const b = members.withId(events.b[event]);
      if (!a || !b || !(fits(a, b) || fits(b, a))) return null;
      const isEnd = events.phase[event] === Phase.End;
      if (!isEnd && (this.hasGone(a) || this.hasGone(b))) return null;
      if (a.ids.length + b.ids.length > 2) {
        wholes ??= phasesOfWholes(events, members);
        if (!phases.includes(wholes.get(event) ?? Number.NaN)) return null;
      }
      const [self, other] = fits(a, b) ? [a, b] : [b, a];
      return { self, other, isEnd, fraction: events.fraction[event] };
    });
    for (const { self, other, isEnd, fraction } of pairs) {
      try {
        yield { self: self.node as N, other: other.node, fraction };
      } finally {
        // The body may have pooled one by a write that nothing tells of, and the game may wake it before the step.
        if (!isEnd && !self.hasLeft && follower.isOut(self)) follower.onRest(self);
        if (!isEnd && !other.hasLeft && follower.isOut(other)) follower.onRest(other);
      }
    }
  }

  private hasGone(member: Member<N>): boolean {
    return member.outAt === this.members.steps || this.follower.isOut(member);
  }
}

/**
 * A large tile layer is several colliders, and a sprite that goes from one to the next touches it all along. Gives the
 * phase of each such pair as a whole, under the earliest of its events that has that phase.
 */
function phasesOfWholes(
  { count, a, b, phase, fraction, removed }: CollisionEvents,
  members: Members<object>,
): Map<number, number> {
  const byPair = new Map<string, number[]>();
  for (let event = 0; event < count; event++) {
    const [first, second] = [a[event], b[event]].map((id) => members.withId(id)?.ids ?? []);
    if (first.length + second.length <= 2) continue;
    // The End of one that has left is no part of what it does after its return.
    const pair = `${Math.min(first[0], second[0])} ${Math.max(first[0], second[0])} ${removed[event] !== 0}`;
    byPair.set(pair, [...(byPair.get(pair) ?? []), event]);
  }
  const wholes = new Map<number, number>();
  for (const events of byPair.values()) {
    const touching = events.filter((event) => phase[event] !== Phase.End).sort((p, q) => fraction[p] - fraction[q]);
    const isNew = events.every((event) => phase[event] === Phase.Begin);
    wholes.set(touching[0] ?? events[0], touching.length === 0 ? Phase.End : isNew ? Phase.Begin : Phase.Stay);
  }
  return wholes;
}

function isOn({ options }: Member<unknown>, layers = -1): boolean {
  return (options.layer & layers) !== 0 || layers === -1;
}

export function checkLayers(name: string, layers: unknown): void {
  if (layers === undefined || Number.isInteger(layers)) return;
  const shown = typeof layers === "object" && layers !== null ? "an object" : String(layers);
  throw new TypeError(`${name} is ${shown}, but must be a set of layers, such as 1 << 3.`);
}
