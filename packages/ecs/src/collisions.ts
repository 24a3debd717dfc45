// The event columns as loops over pairs of entities, which stay right while the game removes entities inside them.

import type { World } from "bitecs";
import { type Detector, Phase, type Space } from "hitmask/core";
import { hasComponent } from "./bitecs";
import type { Hooks } from "./hooks";
import { isPair } from "./insides";
import type { Departures } from "./snapshot-state";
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

/** Two that were kept apart, as a new object that may be kept. The normal points towards `self`. */
export interface BlockedCollision {
  readonly self: number;
  readonly other: number;
  readonly normalX: number;
  readonly normalY: number;
}

/** One side of an ended pair. */
interface Party {
  eid: number;
  /** Its components as it left, if it has left. */
  had: ReadonlySet<object> | undefined;
  gone: boolean;
}

export class Collisions {
  /** Those who left before the last step, and those who have since. Only entities in a pair are noted. */
  leftBefore: Departures = new Map();
  leftSince: Departures = new Map();
  /** What entities had, since the last step, before a removal stripped their relations. */
  readonly stripped: Departures = new Map();
  steps = 0;
  /** By entity: the last step in whose events it is known to be. */
  private readonly pairedIn: number[] = [];
  private pairedKnownFor = 0;

  constructor(
    private readonly world: World,
    private readonly detector: Detector,
    /** A reset of the world, which the body of a loop may do too, tells no observer. */
    private readonly noticeReset: () => void,
  ) {}

  noteStripping(eid: number, hooks: Hooks): void {
    this.note(this.stripped, eid, hooks);
  }

  noteLeaving(eid: number, hooks: Hooks): void {
    this.note(this.leftSince, eid, hooks);
  }

  hasLeft(eid: number): boolean {
    return this.departureOf(eid) !== undefined;
  }

  noteStep(): void {
    const { leftBefore, leftSince } = this;
    if (leftBefore.size > 0) leftBefore.clear();
    if (this.stripped.size > 0) this.stripped.clear();
    this.leftBefore = leftSince;
    this.leftSince = leftBefore;
    this.steps++;
  }

  begun(self?: object, other?: object): Iterable<Collision> {
    return this.loop([Phase.Begin], self, other, (index) => this.collisionAt(index, self, other));
  }

  colliding(self?: object, other?: object): Iterable<Collision> {
    return this.loop([Phase.Begin, Phase.Stay], self, other, (index) => this.collisionAt(index, self, other));
  }

  ended(self?: object, other?: object): Iterable<EndedCollision> {
    const { events } = this.detector;
    const turned = (first: Party, second: Party): EndedCollision | null => {
      if (!this.fits(first.eid, self, first.had) || !this.fits(second.eid, other, second.had)) return null;
      return { self: first.eid, other: second.eid, fraction: 1, selfRemoved: first.gone, otherRemoved: second.gone };
    };
    return this.loop([Phase.End], self, other, (index) => {
      const a = this.partyOf(events.a[index], (events.removed[index] & 1) !== 0);
      const b = this.partyOf(events.b[index], (events.removed[index] & 2) !== 0);
      return turned(a, b) ?? turned(b, a);
    });
  }

  blocked(space: Space, self?: object, other?: object): Iterable<BlockedCollision> {
    checkComponent("The first filter", self);
    checkComponent("The second filter", other);
    const fits = (a: number, b: number): boolean => this.fits(a, self) && this.fits(b, other);
    return { [Symbol.iterator]: () => space.internal.blocked(fits) };
  }

  private note(departures: Departures, eid: number, hooks: Hooks): void {
    if (this.leftSince.has(eid) || !this.isPaired(eid)) return;
    const had = new Set(hooks.componentsOf(eid));
    for (const component of this.stripped.get(eid) ?? []) if (isPair(component)) had.add(component);
    departures.set(eid, had);
  }

  private collisionAt(index: number, self?: object, other?: object): Collision | null {
    const { events } = this.detector;
    const a = events.a[index];
    const b = events.b[index];
    if (this.hasLeft(a) || this.hasLeft(b)) return null;
    const fraction = events.fraction[index];
    if (this.fits(a, self) && this.fits(b, other)) return { self: a, other: b, fraction };
    return this.fits(b, self) && this.fits(a, other) ? { self: b, other: a, fraction } : null;
  }

  /** An invalid entity counts as removed though it has not left, and any entity may have left since the step. */
  private partyOf(eid: number, wasRemoved: boolean): Party {
    const had = (wasRemoved ? this.leftBefore.get(eid) : undefined) ?? this.departureOf(eid);
    return { eid, had, gone: wasRemoved || had !== undefined };
  }

  private loop<T>(
    phases: readonly number[],
    self: object | undefined,
    other: object | undefined,
    toItem: (index: number) => T | null,
  ): Iterable<T> {
    checkComponent("The first filter", self);
    checkComponent("The second filter", other);
    return { [Symbol.iterator]: () => this.detector.internal.loopOver(phases, toItem) };
  }

  private departureOf(eid: number): ReadonlySet<object> | undefined {
    this.noticeReset();
    return this.leftSince.get(eid);
  }

  private fits(eid: number, component: object | undefined, had?: ReadonlySet<object>): boolean {
    return component === undefined || (had?.has(component) ?? hasComponent(this.world, eid, component));
  }

  /** Worked out at the first removal after a step, so that a step without one pays nothing. */
  private isPaired(eid: number): boolean {
    const { pairedIn, steps } = this;
    const { events } = this.detector;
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
