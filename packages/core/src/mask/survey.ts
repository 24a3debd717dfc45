// Whether a rectangle of a mask is all empty, all solid or neither. The tree answers from the nodes
// that the rectangle's border crosses, however large the rectangle is.

import { NODE_SIZE } from "../layout";
import type { Mask } from "./mask";
import { areaOf, clip, EMPTY, FULL, MIXED, Node, trim } from "./node";
import { ROOT, readNode, treeOf } from "./tree";

/** Stands for a count once a solid and an empty pixel are both known to be there. */
const SOME = -1;

export class Survey {
  private readonly met = new Node();

  /** EMPTY, FULL or MIXED. The rectangle may reach outside the mask, where all is empty. */
  classify(mask: Mask, rectangle: Node): number {
    const solid = this.countSolid(mask, treeOf(mask).nodes, ROOT, rectangle);
    if (solid === 0) return EMPTY;
    return solid === areaOf(rectangle) ? FULL : MIXED;
  }

  private countSolid(mask: Mask, nodes: Int32Array, node: number, rectangle: Node): number {
    const { met } = this;
    const { link } = readNode(nodes, node, met);
    const whole = areaOf(met);
    const shared = areaOf(clip(met, rectangle));
    if (shared === 0 || link === FULL) return shared;
    if (shared === whole) return SOME;
    if (link === MIXED) {
      trim(mask, met);
      return met.link === MIXED ? SOME : areaOf(met);
    }
    const first = this.countSolid(mask, nodes, link, rectangle);
    const second = first === SOME ? SOME : this.countSolid(mask, nodes, link + NODE_SIZE, rectangle);
    return second === SOME ? SOME : first + second;
  }
}
