// The exact test. Both trees are descended together, the larger node first and the child nearer
// to the other first, until two leaves are found to share area or all pairs are ruled out.
//
// Where masks interleave, the descent rules out little, and one scan of the pixels is the faster way to prove a miss.

import { FULL, NODE_SIZE } from "../../layout";
import { MAX_SIDE } from "../../limits";
import { lowBits, lowestBit } from "../../mask/bits";
import { areaOf, Node } from "../../mask/node";
import { ROOT, readNode } from "../../mask/tree";
import type { Pair, Side } from "./pair";

/** In tolerances. Pixels that overlap by less are no part of two rectangles that overlap by more than one. */
export const GRAZE = 1 / 1024;
/** The scan comes after this many pairs of leaves, if the tree has a word for so many pixels, as only a porous mask's has. */
const MANY_LEAVES = 24;
const POROUS = 16;

/** Node pairs yet to be looked at. Each level of either tree leaves at most one waiting. */
const waiting = new Int32Array(256);
const leafA = new Node();
const leafB = new Node();

export function treesOverlap({ a, b }: Pair): boolean {
  const nodesA = a.mask.tree.nodes;
  const nodesB = b.mask.tree.nodes;
  // The call at the leaves keeps an engine from lifting these out of the loop by itself.
  const { a: aa, b: ab, c: ac, d: ad, e: ae, f: af } = a;
  const { a: ba, b: bb, c: bc, d: bd, e: be, f: bf } = b;
  waiting[0] = nodeUnder(a, b);
  waiting[1] = nodeUnder(b, a);
  if ((waiting[0] | waiting[1]) < 0) return false;
  for (let top = 0, leaves = 0; top >= 0; top -= 2) {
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
      readNode(nodesA, nodeA, leafA);
      readNode(nodesB, nodeB, leafB);
      if (leavesOverlap(a, b)) return true;
      if (++leaves === MANY_LEAVES && scanMisses(a, b)) return false;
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

/** The lowest node of a large mask that holds all of it near the other, or -1. Whole numbers get there much faster. */
function nodeUnder(own: Side, other: Side): number {
  const { nodes, reach } = own.mask.tree;
  if (reach !== null) return ROOT;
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

/** For the two leaves, whose rectangles overlap. */
function leavesOverlap(a: Side, b: Side): boolean {
  if (leafA.link === FULL) return leafB.link === FULL || pixelsOverlap(b, leafB, a, leafA, 1);
  const isFiner = leafB.link === FULL || Math.abs(a.inverse) >= Math.abs(b.inverse);
  return isFiner ? pixelsOverlap(a, leafA, b, leafB, 1) : pixelsOverlap(b, leafB, a, leafA, 1);
}

/** It scans the smaller mask, unless that one's pixels are much the coarser. */
function scanMisses(own: Side, other: Side): boolean {
  const { root, used } = own.mask.tree;
  const otherRoot = other.mask.tree.root;
  if (areaOf(root) > areaOf(otherRoot)) return scanMisses(other, own);
  const isCheap = POROUS * used > areaOf(root) && own.sizeX + own.sizeY < 2 * (other.sizeX + other.sizeY);
  return isCheap && !pixelsOverlap(own, root, other, otherRoot, GRAZE);
}

/** Goes through the solid pixels of a block that the other node's shadow falls on. They must overlap by `share` tolerances. */
function pixelsOverlap(own: Side, block: Node, other: Side, node: Node, share: number): boolean {
  const { a, b, c, d, e, f } = own;
  const { left: nodeLeft, top: nodeTop, right: nodeRight, bottom: nodeBottom, link } = node;
  const { bits, stride } = other.mask;
  const halfWidth = (nodeRight - nodeLeft) / 2;
  const halfHeight = (nodeBottom - nodeTop) / 2;
  const shadowX = other.a * (nodeLeft + halfWidth) + other.c * (nodeTop + halfHeight) + other.e;
  const shadowY = other.b * (nodeLeft + halfWidth) + other.d * (nodeTop + halfHeight) + other.f;
  const reachX = Math.abs(other.a) * halfWidth + Math.abs(other.c) * halfHeight - share * own.slackX;
  const reachY = Math.abs(other.b) * halfWidth + Math.abs(other.d) * halfHeight - share * own.slackY;
  const right = Math.ceil(Math.min(block.right, shadowX + reachX)) | 0;
  const bottom = Math.ceil(Math.min(block.bottom, shadowY + reachY)) | 0;
  const pixelX = (Math.abs(a) + Math.abs(c)) / 2 - share * other.slackX;
  const pixelY = (Math.abs(b) + Math.abs(d)) / 2 - share * other.slackY;
  const pixelU = (1 + Math.abs(other.a) + Math.abs(other.c)) / 2 - share * own.slackX;
  const pixelV = (1 + Math.abs(other.b) + Math.abs(other.d)) / 2 - share * own.slackY;
  for (let left = Math.max(block.left, shadowX - reachX) | 0; left < right; left = (left | 31) + 1) {
    for (let row = Math.max(block.top, shadowY - reachY) | 0; row < bottom; row++) {
      const rowX = c * (row + 0.5) + e;
      const rowY = d * (row + 0.5) + f;
      let solid = (own.mask.bits[row * own.mask.stride + (left >> 5)] >>> left) & lowBits(Math.min(right - left, 32));
      for (; solid !== 0; solid &= solid - 1) {
        // The node overlaps the pixel on the pixel's own two axes. Those of the node come next.
        const u = left + lowestBit(solid) + 0.5;
        const x = a * u + rowX;
        const y = b * u + rowY;
        // biome-ignore-start lint/complexity/useMathMinMax: with those, a scan takes a tenth longer.
        const minX = x - pixelX > nodeLeft ? x - pixelX : nodeLeft;
        const minY = y - pixelY > nodeTop ? y - pixelY : nodeTop;
        const maxX = x + pixelX < nodeRight ? x + pixelX : nodeRight;
        const maxY = y + pixelY < nodeBottom ? y + pixelY : nodeBottom;
        // biome-ignore-end lint/complexity/useMathMinMax: as above.
        if (minX >= maxX || minY >= maxY) continue;
        if (link === FULL) return true;

        // Each solid pixel under the shadow has passed its own two axes. The first pixel's two remain.
        for (let otherRow = minY | 0, endY = Math.ceil(maxY) | 0; otherRow < endY; otherRow++) {
          for (let column = minX | 0, endX = Math.ceil(maxX) | 0; column < endX; column++) {
            if (
              (bits[(Math.imul(otherRow, stride) + (column >> 5)) | 0] >> column) & 1 &&
              Math.abs(other.a * (column + 0.5) + other.c * (otherRow + 0.5) + other.e - u) < pixelU &&
              Math.abs(other.b * (column + 0.5) + other.d * (otherRow + 0.5) + other.f - (row + 0.5)) < pixelV
            ) {
              return true;
            }
          }
        }
      }
    }
  }
  return false;
}
