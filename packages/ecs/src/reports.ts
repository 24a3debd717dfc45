import type { RejectedRow } from "hitmask/core";
import { copySet, type SnapshotState } from "./snapshot-state";

/** This package has no DOM or Node types, but every engine that runs a game has this much of a console. */
declare const console: { error(error: unknown): void };

type OnInvalid = (error: Error, eid: number) => void;

/** Tells the game of each entity that cannot take part: once, and again only after it has recovered. */
export class Reports {
  private readonly told = new Set<number>();
  /** By ascending id. */
  private readonly untold = new Map<number, RejectedRow>();

  constructor(
    /** Ends a sentence that starts with the entity. */
    private readonly faultOf: (row: RejectedRow) => string,
    private readonly onInvalid: OnInvalid = (error) => console.error(error),
  ) {}

  /** The entity has left, and its id may come back as another's. */
  forget(eid: number): void {
    this.told.delete(eid);
    this.untold.delete(eid);
  }

  note(leftOut: readonly RejectedRow[]): void {
    const { told, untold } = this;
    if (leftOut.length + told.size + untold.size === 0) return;
    const invalid = new Set(leftOut.map(({ id }) => id));
    for (const eid of told) if (!invalid.has(eid)) told.delete(eid);
    untold.clear();
    const news = leftOut.filter(({ id }) => !told.has(id)).sort((p, q) => p.id - q.id);
    for (const row of news) untold.set(row.id, row);
  }

  save(state: SnapshotState): void {
    copySet(this.told, state.told);
  }

  restore(state: SnapshotState): void {
    copySet(state.told, this.told);
  }

  /** Should `onInvalid` throw, those not yet told of are told at the next step. */
  tell(): void {
    const { told, untold } = this;
    if (untold.size === 0) return;
    for (const [eid, row] of untold) {
      untold.delete(eid);
      told.add(eid);
      this.onInvalid(
        new RangeError(`Entity ${eid} ${this.faultOf(row)} It will not collide until that is fixed.`),
        eid,
      );
    }
  }
}
