// The one walk behind distances, rays and sweeps. It descends two trees together, the
// larger part first, and goes on into the blocks until both parts are full rectangles. A search rates
// each pair of parts: the better rated child goes first, and a pair that cannot beat the limit is dropped.

import { NODE_SIZE } from "../../layout";
import type { Mask } from "../../mask/mask";
import { FULL, halve, Part, trimPiece } from "../../mask/part";
import { readNode } from "../../mask/tree";
import type { Pair } from "./pair";

export interface Search {
  /** Only pairs rated below this are followed. The search moves it as it learns. */
  limit: number;
  /** What `rate` found. It is no return value, since engines put returned fractions on the heap. */
  rating: number;
  /** Rates two parts no higher than any two rectangles inside them. */
  rate(a: Part, b: Part): void;
  /** Takes two full rectangles that were rated below the limit. */
  meet(a: Part, b: Part): void;
}

export class Descent {
  /** Two for each level. A side is halved 15 times at most, and there are two sides in each of two masks. */
  private readonly halves = Array.from({ length: 2 * 80 }, () => new Part());

  /** Neither mask may be empty, and both trees must be up to date. */
  run(pair: Pair, search: Search): void {
    const a = pair.a.mask.tree.root;
    const b = pair.b.mask.tree.root;
    search.rate(a, b);
    if (search.rating < search.limit) this.visit(pair, search, a, b, 0);
  }

  private visit(pair: Pair, search: Search, a: Part, b: Part, depth: number): void {
    if (a.link === FULL && b.link === FULL) {
      search.meet(a, b);
      return;
    }
    const sizeA = (a.right - a.left) * pair.a.sizeX + (a.bottom - a.top) * pair.a.sizeY;
    const sizeB = (b.right - b.left) * pair.b.sizeX + (b.bottom - b.top) * pair.b.sizeY;
    const splitsA = b.link === FULL || (a.link !== FULL && sizeA >= sizeB);
    const first = this.halves[depth];
    const second = this.halves[depth + 1];
    split(splitsA ? pair.a.mask : pair.b.mask, splitsA ? a : b, first, second);

    search.rate(splitsA ? first : a, splitsA ? b : first);
    const firstRating = search.rating;
    search.rate(splitsA ? second : a, splitsA ? b : second);
    const secondRating = search.rating;
    const near = firstRating <= secondRating ? first : second;
    const far = near === first ? second : first;
    if ((near === first ? firstRating : secondRating) < search.limit) {
      this.visit(pair, search, splitsA ? near : a, splitsA ? b : near, depth + 2);
    }
    if ((near === first ? secondRating : firstRating) < search.limit) {
      this.visit(pair, search, splitsA ? far : a, splitsA ? b : far, depth + 2);
    }
  }
}

/** A node's children are in the tree. A block's are made on the spot; as it is tight, neither is empty. */
function split(mask: Mask, part: Part, first: Part, second: Part): void {
  if (part.link > 0) {
    readNode(mask.tree.nodes, part.link, first);
    readNode(mask.tree.nodes, part.link + NODE_SIZE, second);
  } else {
    halve(part, 0, first, second);
    trimPiece(mask, first);
    trimPiece(mask, second);
  }
}
