// A mask's pixels as they once were, at a cost that follows its edits and not its size.
//
// A revision lists the edits that came after it, and leads to the next. The mask knows only the last, so one that
// nobody holds is collected. Once a chain has listed as many words as the mask has, it ends in a copy of them: an old
// revision therefore keeps little more memory than the mask takes, however long it is held.
//
//   held --> edits --> edits --> the mask as it is, or a copy

/** Bits whose edits are noted, as a mask's are. */
interface Revised {
  readonly bits: Int32Array;
  revision: Revision | null;
}

/** What a revision itself takes, in words. */
const OVERHEAD = 32;

export class Revision {
  /** Pairs of a word's index and the bits that changed in it. */
  readonly edits: number[] = [];
  /** What follows the edits. Null stands for the mask itself. */
  next: Revision | Int32Array | null = null;

  /** `room` is how many more words the chain may take. */
  constructor(public room: number) {}
}

/** Stands for the pixels as they are now. It is the same object for as long as they are not edited. */
export function revisionOf(mask: Revised): Revision {
  const last = mask.revision;
  if (last?.edits.length === 0) return last;
  const revision = new Revision(last === null ? mask.bits.length : last.room - OVERHEAD);
  if (last !== null) last.next = revision;
  mask.revision = revision;
  return revision;
}

/** For a word that has just changed. */
export function noteChange(mask: Revised, revision: Revision, index: number, changes: number): void {
  revision.edits.push(index, changes);
  revision.room -= 2;
  if (revision.room > 0) return;
  revision.next = mask.bits.slice();
  mask.revision = null;
}

/** Visits each word with some of the bits in which the mask differs from a revision. Together they cancel the edits. */
export function forEachChange(mask: Revised, since: Revision, visit: (index: number, changes: number) => void): void {
  let link: Revision["next"] = since;
  for (; link instanceof Revision; link = link.next) {
    const { edits } = link;
    for (let i = 0; i < edits.length; i += 2) visit(edits[i], edits[i + 1]);
  }
  for (let index = 0; link !== null && index < link.length; index++) {
    if (link[index] !== mask.bits[index]) visit(index, link[index] ^ mask.bits[index]);
  }
}
