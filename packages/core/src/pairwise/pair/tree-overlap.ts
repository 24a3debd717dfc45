// The exact test. Both trees are descended together, the larger node first and the child nearer
// to the other first, until two leaves are found to share area or all pairs are ruled out.

import { FULL, NODE_SIZE } from "../../layout";
import { MAX_SIDE } from "../../limits";
import { lowBits, lowestBit } from "../../mask/bits";
import { Node } from "../../mask/node";
import { ROOT, readNode } from "../../mask/tree";
import type { Pair, Side } from "./pair";

export class TreeOverlap {
  /** Node pairs yet to be looked at. Each level of either tree leaves at most one waiting. */
  private readonly waiting = new Int32Array(256);
  private readonly leafA = new Node();
  private readonly leafB = new Node();

  test({ a, b }: Pair): boolean {
    const { waiting, leafA, leafB } = this;
    const nodesA = a.mask.tree.nodes;
    const nodesB = b.mask.tree.nodes;
    // The call at the leaves keeps an engine from lifting these out of the loop by itself.
    const { a: aa, b: ab, c: ac, d: ad, e: ae, f: af } = a;
    const { a: ba, b: bb, c: bc, d: bd, e: be, f: bf } = b;
    waiting[0] = a.mask.tree.reach === null ? nodeUnder(a, b) : ROOT;
    waiting[1] = b.mask.tree.reach === null ? nodeUnder(b, a) : ROOT;
    if ((waiting[0] | waiting[1]) < 0) return false;
    for (let top = 0; top >= 0; top -= 2) {
      const nodeA = waiting[top];
      const nodeB = waiting[top + 1];

      // Middles and sizes are doubled, which keeps them whole.
      const sumA = (nodesA[nodeA] + nodesA[nodeA + 1]) | 0;
      const sumB = (nodesB[nodeB] + nodesB[nodeB + 1]) | 0;
      const sizeA = (nodesA[nodeA + 1] - nodesA[nodeA]) | 0;
      const sizeB = (nodesB[nodeB + 1] - nodesB[nodeB]) | 0;
      const xA = sumA & 0xffff;
      const yA = sumA >>> 16;
      const xB = sumB & 0xffff;
      const yB = sumB >>> 16;
      const widthA = sizeA & 0xffff;
      const heightA = sizeA >> 16;
      const widthB = sizeB & 0xffff;
      const heightB = sizeB >> 16;

      // Where each one's middle lies from the other's, in the other's pixels; then the four axes.
      const toBX = ba * xB + bc * yB + 2 * be - xA;
      const toBY = bb * xB + bd * yB + 2 * bf - yA;
      const toAX = aa * xA + ac * yA + 2 * ae - xB;
      const toAY = ab * xA + ad * yA + 2 * af - yB;
      const meet =
        +(Math.abs(toBX) + 2 * a.slackX < widthA + Math.abs(ba) * widthB + Math.abs(bc) * heightB) &
        +(Math.abs(toBY) + 2 * a.slackY < heightA + Math.abs(bb) * widthB + Math.abs(bd) * heightB) &
        +(Math.abs(toAX) + 2 * b.slackX < widthB + Math.abs(aa) * widthA + Math.abs(ac) * heightA) &
        +(Math.abs(toAY) + 2 * b.slackY < heightB + Math.abs(ab) * widthA + Math.abs(ad) * heightA);
      if (meet === 0) continue;

      const linkA = nodesA[nodeA + 2];
      const linkB = nodesB[nodeB + 2];
      if (linkA < 0 && linkB < 0) {
        if (leavesOverlap(a, readNode(nodesA, nodeA, leafA), b, readNode(nodesB, nodeB, leafB))) return true;
      } else if (
        linkB < 0 ||
        (linkA > 0 && widthA * a.sizeX + heightA * a.sizeY >= widthB * b.sizeX + heightB * b.sizeY)
      ) {
        const near = NODE_SIZE * +((widthA >= heightA ? toBX : toBY) > 0);
        waiting[top] = linkA + NODE_SIZE - near;
        waiting[top + 2] = linkA + near;
        waiting[top + 3] = nodeB;
        top += 4;
      } else {
        const near = NODE_SIZE * +((widthB >= heightB ? toAX : toAY) > 0);
        waiting[top + 1] = linkB + NODE_SIZE - near;
        waiting[top + 2] = nodeA;
        waiting[top + 3] = linkB + near;
        top += 4;
      }
    }
    return false;
  }
}

/** The lowest node of a large mask that holds all of it near the other, or -1. Whole numbers get there much faster. */
function nodeUnder(own: Side, other: Side): number {
  const { nodes } = own.mask.tree;
  const { root } = other.mask.tree;
  const halfWidth = (root.right - root.left) / 2;
  const halfHeight = (root.bottom - root.top) / 2;
  const x = other.a * (root.left + halfWidth) + other.c * (root.top + halfHeight) + other.e;
  const y = other.b * (root.left + halfWidth) + other.d * (root.top + halfHeight) + other.f;
  const reachX = Math.abs(other.a) * halfWidth + Math.abs(other.c) * halfHeight + 1;
  const reachY = Math.abs(other.b) * halfWidth + Math.abs(other.d) * halfHeight + 1;
  const least = pack(x - reachX, y - reachY);
  const most = pack(x + reachX, y + reachY) | TOP_BITS;
  let node = ROOT;
  for (let first = nodes[node + 2]; first > 0; first = nodes[node + 2]) {
    const second = first + NODE_SIZE;
    // Both axes at once: a half keeps its top bit if nothing larger was taken from it.
    const inFirst = +(((most - nodes[first]) & ((nodes[first + 1] | TOP_BITS) - least) & TOP_BITS) === TOP_BITS);
    const inSecond = +(((most - nodes[second]) & ((nodes[second + 1] | TOP_BITS) - least) & TOP_BITS) === TOP_BITS);
    if (inFirst === inSecond) return inFirst === 1 ? node : -1;
    node = first + NODE_SIZE * inSecond;
  }
  return node;
}

const TOP_BITS = 0x80008000 | 0;

/** A point as a node holds it. */
function pack(x: number, y: number): number {
  return Math.min(Math.max(x, 0), MAX_SIDE) | (Math.min(Math.max(y, 0), MAX_SIDE) << 16);
}

/** For two leaves whose rectangles overlap. */
function leavesOverlap(a: Side, leafA: Node, b: Side, leafB: Node): boolean {
  if (leafA.link === FULL) return leafB.link === FULL || blockOverlaps(b, leafB, a, leafA);
  const isFiner = leafB.link === FULL || Math.abs(a.inverse) >= Math.abs(b.inverse);
  return isFiner ? blockOverlaps(a, leafA, b, leafB) : blockOverlaps(b, leafB, a, leafA);
}

/** Goes through the solid pixels of a block that the other leaf's shadow falls on. */
function blockOverlaps(own: Side, block: Node, other: Side, leaf: Node): boolean {
  const middleX = (leaf.left + leaf.right) / 2;
  const middleY = (leaf.top + leaf.bottom) / 2;
  const halfWidth = (leaf.right - leaf.left) / 2;
  const halfHeight = (leaf.bottom - leaf.top) / 2;
  const shadowX = other.a * middleX + other.c * middleY + other.e;
  const shadowY = other.b * middleX + other.d * middleY + other.f;
  const reachX = Math.abs(other.a) * halfWidth + Math.abs(other.c) * halfHeight - own.slackX;
  const reachY = Math.abs(other.b) * halfWidth + Math.abs(other.d) * halfHeight - own.slackY;
  const left = Math.max(block.left, shadowX - reachX) | 0;
  const top = Math.max(block.top, shadowY - reachY) | 0;
  const right = Math.ceil(Math.min(block.right, shadowX + reachX)) | 0;
  const bottom = Math.ceil(Math.min(block.bottom, shadowY + reachY)) | 0;
  if (left >= right) return false;

  const { bits, stride } = own.mask;
  for (let row = top; row < bottom; row++) {
    let solid = (bits[row * stride + (left >> 5)] >>> left) & lowBits(right - left);
    for (; solid !== 0; solid &= solid - 1) {
      if (pixelOverlaps(own, left + lowestBit(solid), row, other, leaf)) return true;
    }
  }
  return false;
}

/** For a pixel that the leaf's rectangle overlaps on the pixel's own two axes. */
function pixelOverlaps(own: Side, column: number, row: number, other: Side, leaf: Node): boolean {
  const x = column + 0.5;
  const y = row + 0.5;
  const shadowX = own.a * x + own.c * y + own.e;
  const shadowY = own.b * x + own.d * y + own.f;
  const reachX = (Math.abs(own.a) + Math.abs(own.c)) / 2 - other.slackX;
  const reachY = (Math.abs(own.b) + Math.abs(own.d)) / 2 - other.slackY;
  const minX = Math.max(leaf.left, shadowX - reachX);
  const minY = Math.max(leaf.top, shadowY - reachY);
  const maxX = Math.min(leaf.right, shadowX + reachX);
  const maxY = Math.min(leaf.bottom, shadowY + reachY);
  if (minX >= maxX || minY >= maxY) return false;
  if (leaf.link === FULL) return true;

  // Each solid pixel under the shadow has passed its own two axes. The first pixel's two remain.
  const { bits, stride } = other.mask;
  const left = minX | 0;
  const span = lowBits((Math.ceil(maxX) | 0) - left);
  for (let otherRow = minY | 0; otherRow < maxY; otherRow++) {
    let solid = (bits[otherRow * stride + (left >> 5)] >>> left) & span;
    for (; solid !== 0; solid &= solid - 1) {
      const otherX = left + lowestBit(solid) + 0.5;
      const otherY = otherRow + 0.5;
      const apartX = Math.abs(other.a * otherX + other.c * otherY + other.e - x) + own.slackX;
      const apartY = Math.abs(other.b * otherX + other.d * otherY + other.f - y) + own.slackY;
      if (
        2 * apartX < 1 + Math.abs(other.a) + Math.abs(other.c) &&
        2 * apartY < 1 + Math.abs(other.b) + Math.abs(other.d)
      ) {
        return true;
      }
    }
  }
  return false;
}
