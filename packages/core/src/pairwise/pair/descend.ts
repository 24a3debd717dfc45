// The one walk behind distances, rays and sweeps. It descends two trees together, the larger node first, and goes
// on into the blocks until both nodes are full rectangles. A search gives each pair of nodes a lower bound: the child
// with the lower one goes first, and a pair that cannot beat the limit is dropped.

import { NODE_SIZE } from "../../layout";
import type { Mask } from "../../mask/mask";
import { FULL, halve, Node, trimPiece } from "../../mask/node";
import { readNode } from "../../mask/tree";
import type { Pair } from "./pair";

export interface Search {
  /** Only pairs whose bound is below this are followed. The search moves it as it learns. */
  limit: number;
  /** What `lowerBound` found. It is no return value, since engines put returned fractions on the heap. */
  bound: number;
  /** Sets `bound` no higher than it is for any two rectangles inside these. */
  lowerBound(a: Node, b: Node): void;
  /** Takes two full rectangles whose bound is below the limit. */
  visitLeaves(a: Node, b: Node): void;
}

export class Descent {
  /** Two for each level. A side is halved 15 times at most, and there are two sides in each of two masks. */
  private readonly halves = Array.from({ length: 2 * 80 }, () => new Node());

  /** Neither mask may be empty, and both trees must be up to date. */
  run(pair: Pair, search: Search): void {
    const a = pair.a.mask.tree.root;
    const b = pair.b.mask.tree.root;
    search.lowerBound(a, b);
    if (search.bound < search.limit) this.visit(pair, search, a, b, 0);
  }

  private visit(pair: Pair, search: Search, a: Node, b: Node, depth: number): void {
    if (a.link === FULL && b.link === FULL) {
      search.visitLeaves(a, b);
      return;
    }
    const sizeA = (a.right - a.left) * pair.a.sizeX + (a.bottom - a.top) * pair.a.sizeY;
    const sizeB = (b.right - b.left) * pair.b.sizeX + (b.bottom - b.top) * pair.b.sizeY;
    const splitsA = b.link === FULL || (a.link !== FULL && sizeA >= sizeB);
    const first = this.halves[depth];
    const second = this.halves[depth + 1];
    split(splitsA ? pair.a.mask : pair.b.mask, splitsA ? a : b, first, second);

    search.lowerBound(splitsA ? first : a, splitsA ? b : first);
    const firstBound = search.bound;
    search.lowerBound(splitsA ? second : a, splitsA ? b : second);
    const secondBound = search.bound;
    const near = firstBound <= secondBound ? first : second;
    const far = near === first ? second : first;
    if ((near === first ? firstBound : secondBound) < search.limit) {
      this.visit(pair, search, splitsA ? near : a, splitsA ? b : near, depth + 2);
    }
    if ((near === first ? secondBound : firstBound) < search.limit) {
      this.visit(pair, search, splitsA ? far : a, splitsA ? b : far, depth + 2);
    }
  }
}

/** A node's children are in the tree. A block's are made on the spot; as it is tight, neither is empty. */
export function split(mask: Mask, node: Node, first: Node, second: Node): void {
  if (node.link > 0) {
    readNode(mask.tree.nodes, node.link, first);
    readNode(mask.tree.nodes, node.link + NODE_SIZE, second);
  } else {
    halve(node, 0, first, second);
    trimPiece(mask, first);
    trimPiece(mask, second);
  }
}
