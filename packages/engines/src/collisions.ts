// A step's events as loops over pairs of sprites, which stay right while the game destroys or pools sprites inside them.

import { type CollisionEvents, Phase, type Point, type Space } from "hitmask/core";
import type { Follower } from "./follower";
import type { Member, Members } from "./members";
import type { SpriteCollision } from "./types";

type Loop<N> = (selfLayers?: number, otherLayers?: number) => Iterable<SpriteCollision<N>>;
type Blocked<N> = SpriteCollision<N> & { normalX: number; normalY: number };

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

  blocked(selfLayers?: number, otherLayers?: number): Iterable<Blocked<N>> {
    checkLayers("selfLayers", selfLayers);
    checkLayers("otherLayers", otherLayers);
    return { [Symbol.iterator]: () => this.blockedPairs(selfLayers, otherLayers) };
  }

  private *blockedPairs(selfLayers?: number, otherLayers?: number): Generator<Blocked<N>> {
    const memberOf = (id: number): Member<N> => this.members.withId(id) as Member<N>;
    const fits = (self: number, other: number): boolean =>
      memberOf(self).node !== null && isOn(memberOf(self), selfLayers) && isOn(memberOf(other), otherLayers);
    // A large tile layer is several colliders, and counts once.
    const told = new Set<string>();
    for (const { normalX, normalY, ...ids } of this.space.internal.blocked(fits)) {
      const [self, other] = [memberOf(ids.self), memberOf(ids.other)];
      const pair = `${self.ids[0]} ${other.ids[0]}`;
      if (told.has(pair) || this.hasGone(self) || this.hasGone(other)) continue;
      told.add(pair);
      try {
        yield { self: self.node as N, other: other.node, fraction: 1, normalX, normalY };
      } finally {
        this.noticeRest(self, other);
      }
    }
  }

  private *collisions(phases: number[], selfLayers?: number, otherLayers?: number): Generator<SpriteCollision<N>> {
    const { members, space } = this;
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
        if (!isEnd) this.noticeRest(self, other);
      }
    }
  }

  /** A loop's body may have pooled one by a write that nothing tells of, and the game may wake it before the step. */
  private noticeRest(...pair: Array<Member<N>>): void {
    for (const member of pair) if (!member.hasLeft && this.follower.isOut(member)) this.follower.onRest(member);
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
