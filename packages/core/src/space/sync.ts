// Makes a space hold exactly the given ids.

import { complaint } from "../check";
import type { Colliders } from "./colliders";
import { type ColumnSource, checkSource, Row, whyBad } from "./columns";
import { withRoom } from "./lists";
import { checkId } from "./options";

export type LeftOut = ReadonlyArray<{ id: number; reason: string }>;

const NONE: LeftOut = Object.freeze([]);

export class Syncer {
  private readonly row = new Row();
  /** By slot: whether this sync has met it. */
  private met = new Uint8Array(0);

  constructor(private readonly colliders: Colliders) {}

  sync(ids: ArrayLike<number>, source: ColumnSource): LeftOut {
    if (typeof ids?.length !== "number") throw new TypeError(complaint("ids", ids, "an array or a typed array"));
    checkSource(source);
    for (let i = 0; i < ids.length; i++) checkId("An id", ids[i]);

    const { colliders, row } = this;
    const most = colliders.masks.length + ids.length;
    this.met = withRoom(this.met, most).fill(0, 0, most);
    const { met } = this;
    let leftOut: Array<LeftOut[number]> | undefined;
    let distinct = 0;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i] | 0;
      if (row.read(id, source)) {
        const slot = colliders.write(id, row.placed, row.traits);
        distinct += 1 - met[slot];
        met[slot] = 1;
      } else {
        leftOut ??= [];
        leftOut.push({ id, reason: whyBad(id, source) });
      }
    }
    for (let slot = 0; colliders.size > distinct; slot++) {
      if (met[slot] === 0 && colliders.ids[slot] >= 0) colliders.remove(colliders.ids[slot]);
    }
    return leftOut ?? NONE;
  }
}
