// A question's `where` is the game's code, run in the middle of a search, when the space must not change.
// If it removes an entity, throwing at once would stop bitECS halfway through the removal. So the
// removal is held back until the search is over, and the error comes then.

import type { Detector, QueryFilter } from "hitmask/core";

export class DeferredRemoval {
  private depth = 0;
  private readonly heldBack: number[] = [];

  constructor(private readonly detector: Detector) {}

  get isDeferring(): boolean {
    return this.depth > 0;
  }

  ask<A, B, C, D, Answer>(question: (a: A, b: B, c: C, d: D) => Answer, a?: A, b?: B, c?: C, d?: D): Answer {
    this.depth++;
    try {
      const answer = question(a as A, b as B, c as C, d as D);
      this.checkNoneLeft();
      return answer;
    } finally {
      if (--this.depth === 0) while (this.heldBack.length > 0) this.detector.remove(this.heldBack.pop() as number);
    }
  }

  remove(eid: number): void {
    if (this.isDeferring) this.heldBack.push(eid);
    else this.detector.remove(eid);
  }

  checkNoneLeft(): void {
    if (this.heldBack.length === 0) return;
    throw new Error(
      `Entity ${this.heldBack[0]} left the system inside a where callback, which may only read. Remove it afterwards.`,
    );
  }
}

/** For a call that writes: it must fail before it does. */
export function failingEarly<Filter extends QueryFilter>(
  removals: DeferredRemoval,
  filter: Filter | undefined,
): Filter | undefined {
  const where = (filter as { where?: (id: number) => boolean } | undefined)?.where;
  if (typeof where !== "function") return filter;
  return {
    ...(filter as Filter),
    where: (id: number) => {
      const isWanted = where(id);
      removals.checkNoneLeft();
      return isWanted;
    },
  };
}
