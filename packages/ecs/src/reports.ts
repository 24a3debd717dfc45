import type { Layout } from "./layout";

/** This package has no DOM or Node types, but every engine that runs a game has this much of a console. */
declare const console: { error(error: unknown): void };

export type OnInvalid = (error: Error, eid: number) => void;

/** Tells the game of each entity that cannot take part: once, and again only after it has recovered. */
export class Reports {
  private readonly told = new Set<number>();

  constructor(
    private readonly layout: Layout,
    private readonly onInvalid: OnInvalid = (error) => console.error(error),
  ) {}

  forget(eid: number): void {
    this.told.delete(eid);
  }

  /** Should `onInvalid` throw, those not yet told of are told at the next step. */
  tell(leftOut: ReadonlyArray<{ id: number; reason: string }>): void {
    const { told } = this;
    if (told.size === 0 && leftOut.length === 0) return;
    const invalid = new Set(leftOut.map(({ id }) => id));
    for (const eid of told) if (!invalid.has(eid)) told.delete(eid);
    for (const { id, reason } of leftOut) {
      if (told.has(id)) continue;
      told.add(id);
      this.onInvalid(this.layout.errorFor(id, reason), id);
    }
  }
}
