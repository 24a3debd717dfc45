// The event columns as loops over pairs of entities, which stay right while the game removes entities inside them.

import { hasComponent, type World } from "bitecs";
import { type CollisionEvents, Phase } from "hitmask/core";
import { checkComponent } from "./terms";

/** One Collision event, as a new object that may be kept. */
export interface Collision {
  readonly self: number;
  readonly other: number;
  /** How far through the step a continuous pair first met, and otherwise 1. */
  readonly fraction: number;
}

/** The end of a collision. The id of a removed entity may already belong to another. */
export interface EndedCollision extends Collision {
  readonly selfRemoved: boolean;
  readonly otherRemoved: boolean;
}

/** The components that entities had as they left. */
type Departures = Map<number, ReadonlySet<object>>;

export class Collisions {
  /** Those who left before the last step, and those who have since. Only entities in a pair are noted. */
  private leftBefore: Departures = new Map();
  private leftSince: Departures = new Map();
  private steps = 0;
  /** By entity: the last step in whose events it is known to be. */
  private readonly pairedIn: number[] = [];
  private pairedKnownFor = 0;

  constructor(
    private readonly world: World,
    private readonly events: CollisionEvents,
  ) {}

  noteLeaving(eid: number, components: ReadonlySet<object> | undefined): void {
    if (!this.leftSince.has(eid) && this.isPaired(eid)) this.leftSince.set(eid, new Set(components));
  }

  hasLeft(eid: number): boolean {
    return this.leftSince.has(eid);
  }

  noteStep(): void {
    const { leftBefore, leftSince } = this;
    if (leftBefore.size > 0) leftBefore.clear();
    this.leftBefore = leftSince;
    this.leftSince = leftBefore;
    this.steps++;
  }

  /** Begin, and with `stays` also Stay. */
  current(stays: boolean, self?: object, other?: object): Iterable<Collision> {
    const { events } = this;
    const isWanted = (phase: number): boolean => phase === Phase.Begin || (stays && phase === Phase.Stay);
    return this.loop(isWanted, self, other, (index) => {
      const a = events.a[index];
      const b = events.b[index];
      if (this.hasLeft(a) || this.hasLeft(b)) return null;
      const fraction = events.fraction[index];
      if (this.fits(a, self) && this.fits(b, other)) return { self: a, other: b, fraction };
      return this.fits(b, self) && this.fits(a, other) ? { self: b, other: a, fraction } : null;
    });
  }

  ended(self?: object, other?: object): Iterable<EndedCollision> {
    const { events } = this;
    const partyOf = (eid: number, wasRemoved: boolean) => {
      const had = (wasRemoved ? this.leftBefore.get(eid) : undefined) ?? this.leftSince.get(eid);
      return { eid, had, removed: wasRemoved || had !== undefined };
    };
    const isEnd = (phase: number): boolean => phase === Phase.End;
    return this.loop(isEnd, self, other, (index) => {
      const a = partyOf(events.a[index], (events.removed[index] & 1) !== 0);
      const b = partyOf(events.b[index], (events.removed[index] & 2) !== 0);
      for (const [p, q] of [
        [a, b],
        [b, a],
      ]) {
        if (this.fits(p.eid, self, p.had) && this.fits(q.eid, other, q.had)) {
          return { self: p.eid, other: q.eid, fraction: 1, selfRemoved: p.removed, otherRemoved: q.removed };
        }
      }
      return null;
    });
  }

  /** Each event is looked at only when its turn comes, after all that the loop's body did before. */
  private loop<T>(
    isWanted: (phase: number) => boolean,
    self: object | undefined,
    other: object | undefined,
    toItem: (index: number) => T | null,
  ): Iterable<T> {
    checkComponent("The first filter", self);
    checkComponent("The second filter", other);
    return { [Symbol.iterator]: () => this.items(isWanted, toItem) };
  }

  private *items<T>(isWanted: (phase: number) => boolean, toItem: (index: number) => T | null): Generator<T> {
    const { steps } = this;
    const { count, phase, fraction } = this.events;
    const order: number[] = [];
    for (let index = 0; index < count; index++) if (isWanted(phase[index])) order.push(index);
    if (order.some((index) => fraction[index] !== 1)) order.sort((p, q) => fraction[p] - fraction[q]);
    for (const index of order) {
      if (this.steps !== steps)
        throw new Error("The system stepped inside a loop over its events. Step after the loop.");
      const item = toItem(index);
      if (item !== null) yield item;
    }
  }

  private fits(eid: number, component: object | undefined, had?: ReadonlySet<object>): boolean {
    return component === undefined || (had?.has(component) ?? hasComponent(this.world, eid, component));
  }

  /** Worked out at the first removal after a step, so that a step without one pays nothing. */
  private isPaired(eid: number): boolean {
    const { pairedIn, steps, events } = this;
    if (this.pairedKnownFor !== steps) {
      this.pairedKnownFor = steps;
      for (let index = 0; index < events.count; index++) {
        while (pairedIn.length <= events.b[index]) pairedIn.push(0);
        pairedIn[events.a[index]] = steps;
        pairedIn[events.b[index]] = steps;
      }
    }
    return pairedIn[eid] === steps;
  }
}
