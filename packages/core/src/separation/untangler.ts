// Half-planes miss what a fast turn, a hollow outline or a long push does to a pair, and their weights let a heavy body sink
// into a light one that a wall holds. So the few bodies that may have ended deep in another are checked where they end, and
// are parted along the exact contact.

import { IntList, withRoom } from "../lists";
import { contact, createContact } from "../pairwise/contact";
import { overlaps } from "../pairwise/overlaps";
import { PairList } from "../step/pair-list";
import { Box } from "../transform/bounds";
import { lengthOf } from "../transform/matrix";
import { createPlacement, type Placement, translate } from "../transform/placed";
import { type Crowd, START_SIZE } from "./crowd";
import type { Pairs } from "./pairs";
import type { Solver } from "./solver";
import { DEEP, MAX_SINK, MAX_UNTANGLINGS, UNTANGLE_PASSES } from "./tuning";
import type { Walls } from "./walls";

export class Untangler {
  /** By body: 1 if it is to be checked. */
  private isDue = new Uint8Array(0);
  private readonly list = new PairList(Infinity);
  private readonly found = new IntList();
  private readonly box = new Box();
  private readonly placedA = createPlacement();
  private readonly placedB = createPlacement();
  private readonly contact = createContact();

  constructor(
    private readonly crowd: Crowd,
    private readonly solver: Solver,
    private readonly pairs: Pairs,
    private readonly walls: Walls,
  ) {}

  untangle(): void {
    const { crowd, list } = this;
    const { bodyOf, lightness, shapes, rows } = crowd;
    this.isDue = withRoom(this.isDue, crowd.count);
    for (let body = 1; body < crowd.count; body++) this.isDue[body] = +this.pairs.isUnsure(body);
    for (let pass = 0, left = MAX_UNTANGLINGS; pass < UNTANGLE_PASSES && left > 0 && this.findPairs(); pass++) {
      for (let pair = 0; pair < list.count && left > 0; pair++) {
        const slotA = rows.slots[list.a[pair]] - 1;
        const slotB = rows.slots[list.b[pair]] - 1;
        const unit = Math.min(shapes.unitOf(slotA), shapes.unitOf(slotB));
        if (this.isShallow(slotA, slotB, unit)) continue;
        const found = contact(this.place(slotA, this.placedA), this.place(slotB, this.placedB), this.contact);
        if (found === null || found.depth <= MAX_SINK * unit) continue;
        // Where giving way by weight has not been enough, the lighter has nowhere to go, and the two give way alike.
        const [giveA, giveB] = [slotA, slotB].map((slot) =>
          pass === 0 ? lightness[bodyOf[slot]] : Math.sign(lightness[bodyOf[slot]]),
        );
        const length = found.depth - DEEP * unit;
        if (giveA > 0) this.shift(bodyOf[slotA], length * (giveA / (giveA + giveB)));
        if (giveB > 0) this.shift(bodyOf[slotB], -length * (giveB / (giveA + giveB)));
        left--;
      }
    }
  }

  /** Whether two are free, or would be a little farther apart. That costs far less than their contact. */
  private isShallow(slotA: number, slotB: number, unit: number): boolean {
    const a = this.place(slotA, this.placedA);
    const b = this.place(slotB, this.placedB);
    const share = (DEEP * unit) / (lengthOf(a.x - b.x, a.y - b.y) || 1);
    if (!overlaps(a, b)) return true;
    translate(a, share * (a.x - b.x), share * (a.y - b.y));
    return !overlaps(a, b);
  }

  /** Lists the near pairs of the bodies that are due, where they are by now. Returns whether there are any. */
  private findPairs(): boolean {
    const { crowd, list, isDue, box, pairs } = this;
    const { members, memberSet, bodyOf, rows } = crowd;
    if (!isDue.subarray(0, crowd.count).includes(1, 1)) return false;
    crowd.refile(this.solver.motions);
    list.count = 0;
    for (let i = 0; i < members.count; i++) {
      const slot = members.items[i];
      if (isDue[bodyOf[slot]] === 0 || pairs.isHeaped(bodyOf[slot])) continue;
      box.around(this.place(slot, this.placedA));
      const { items, count } = memberSet.inBox(box, rows.collidesWith[slot], this.found);
      list.reserve(count);
      for (let k = 0; k < count; k++) {
        const other = items[k];
        if (pairs.isHeaped(bodyOf[other]) || (isDue[bodyOf[other]] === 1 && rows.ids[other] < rows.ids[slot])) continue;
        list.offer(rows.ids[slot], rows.ids[other], crowd.blocks(slot, other));
      }
    }
    list.sort(rows.highestId);
    isDue.fill(0, 0, crowd.count);
    return list.count > 0;
  }

  private place(slot: number, out: Placement): Placement {
    const { shapes, starts, bodyOf } = this.crowd;
    const { motions } = this.solver;
    const at = 2 * bodyOf[slot];
    return shapes.place(
      slot,
      starts[START_SIZE * slot] + motions[at],
      starts[START_SIZE * slot + 1] + motions[at + 1],
      out,
    );
  }

  /** Along the contact's normal, as far as the walls allow. */
  private shift(body: number, length: number): void {
    const { motions } = this.solver;
    motions[2 * body] += length * this.contact.normalX;
    motions[2 * body + 1] += length * this.contact.normalY;
    if (this.crowd.walls.count > 0) this.walls.confine(body, true);
    this.isDue[body] = 1;
  }
}
