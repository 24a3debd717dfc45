// A mask's outline: the edges between its solid and its empty pixels, which run with the solid on their right hand.
//
//    o-->.-->o          o  a corner
//    ^ #   # v          .  a vertex on a straight stretch
//    o<--.<--o
//
// Edges are listed by chunks, each when it is first asked for, in chains that end where they close or leave the chunk.
// A chain is cut into groups of eight edges, so that one look at another mask's field can settle a whole group.

import { type Bitmap, CHUNK_SHIFT, lowestBit, pixelsFrom } from "./bits";
import { MAX_REACH_SIDE } from "./reach";

// An edge is a number. Its lowest two bits are its heading, in quarter turns from east to south. The next two describe
// its first vertex, and above those are that one's column and row in the chunk, a byte each.
const HEADING = 3;
export const CORNER = 4;
export const CONVEX = 8;

export const columnOf = (edge: number): number => (edge >> 4) & 0xff;
export const rowOf = (edge: number): number => (edge >> 12) & 0xff;
/** How far an edge goes east, and south. Each constant has a signed byte for each heading. */
export const eastOf = (edge: number): number => (0x0100ff00 << (edge << 3)) >> 24;
export const southOf = (edge: number): number => (0x000100ff << (edge << 3)) >> 24;
/** Where its own pixel lies from its first vertex: 0 or -1. */
export const pixelEastOf = (edge: number): number => (0x00ffff00 << (edge << 3)) >> 24;
export const pixelSouthOf = (edge: number): number => (0x0000ffff << (edge << 3)) >> 24;
/** Its last vertex, as an edge has its first. */
export const endOf = (edge: number): number => ((edge & ~15) + ((1 - (edge & 2)) << (4 + 8 * (edge & 1)))) | 0;

// A group is two words. The second holds the lowest four bits of each edge. The first, its head, holds in this order:
//
//    8 + 8  the lower right vertex of its middle pixel
//    4 + 4  its first vertex, from there
//    4      its radius: half pixels from the middle pixel's centre to the farthest point of its pixels
//    3 + 1  the index of its last edge, and whether it has the first corner of its chain
const GROUP_EDGES = 8;
/** In pixels. */
export const MAX_RADIUS = 5;

export const middleOf = (head: number): number => (head & 0xffff) << 4;
export const startOf = (head: number): number =>
  middleOf(head) + (((head << 12) >> 28) << 4) + (((head << 8) >> 28) << 12);
export const radiusOf = (head: number): number => (head >> 24) & 15;
export const lastIndexOf = (head: number): number => (head >> 28) & 7;

const SMALL_CHUNK_SHIFT = 7;
/** A vertex starts at most two. */
export const MAX_CHUNK_EDGES = 2 << (2 * SMALL_CHUNK_SHIFT);
/** For each vertex of the chunk in hand: its pixels, clockwise from the lower right, and then its unlisted headings. */
const rings = new Uint8Array(0x100 << SMALL_CHUNK_SHIFT);
const NO_GROUPS = new Int32Array(0);

export class Outline {
  /** Chunks are 2 to this power wide. A small mask is never patched, and is faster in fewer. */
  declare readonly shift: number;
  declare private readonly mask: Bitmap;
  declare private readonly across: number;
  declare private readonly chunks: Array<Int32Array | null>;

  /** The vertices on a mask's right and bottom sides may lie in chunks that hold no pixel. */
  constructor(mask: Bitmap) {
    this.shift = Math.max(mask.width, mask.height) <= MAX_REACH_SIDE ? SMALL_CHUNK_SHIFT : CHUNK_SHIFT;
    this.mask = mask;
    this.across = (mask.width >> this.shift) + 1;
    this.chunks = new Array(this.across * ((mask.height >> this.shift) + 1)).fill(null);
  }

  /** Those with the first corners of their chains come first. */
  groupsAt(chunkX: number, chunkY: number): Int32Array {
    const index = chunkY * this.across + chunkX;
    this.chunks[index] ??= listGroups(this.mask, chunkX << this.shift, chunkY << this.shift, 1 << this.shift);
    return this.chunks[index];
  }

  /** After an edit in a chunk of a large mask. Its last pixels have vertices in the next chunks. */
  forget(chunkX: number, chunkY: number): void {
    const index = chunkY * this.across + chunkX;
    for (const first of [index, index + this.across]) this.chunks.fill(null, first, first + 2);
  }
}

function listGroups(mask: Bitmap, left: number, top: number, side: number): Int32Array {
  const edges: number[] = [];
  for (let y = 0; y < side && top + y <= mask.height; y++) {
    for (let x = 0; x < side && left + x <= mask.width; x += 16) {
      const above = pixelsFrom(mask, left + x - 1, top + y - 1);
      const below = pixelsFrom(mask, left + x - 1, top + y);
      const changes = (above ^ below) | (above ^ (above >> 1)) | (below ^ (below >> 1));
      for (let rest = changes & 0xffff; rest !== 0; rest &= rest - 1) {
        const bit = lowestBit(rest);
        const ring = ((below >> (bit + 1)) & 1) | (((below >> bit) & 1) << 1) | (((above >> bit) & 3) << 2);
        const vertex = (y << 12) | ((x + bit) << 4);
        rings[vertex >> 4] = ring | (headingsOf(ring) << 4);
        for (let ways = headingsOf(ring); ways !== 0; ways &= ways - 1) edges.push(edgeAt(vertex, lowestBit(ways)));
      }
    }
  }

  // Chains that come into the chunk go first, so that each is listed from its start. Loops are then left.
  const groups: number[][] = [[], []];
  for (const first of edges.filter((edge) => leavesChunk(backFrom(edge), side)).concat(edges)) {
    if (!isUnlisted(first)) continue;
    const chain = takeChain(first, side);
    const leader = chain.findIndex((edge) => edge & CORNER) & -GROUP_EDGES;
    for (let at = 0; at < chain.length; at += GROUP_EDGES) addGroup(chain, at, at === leader, groups[+(at !== leader)]);
  }
  return edges.length > 0 ? new Int32Array(groups[0].concat(groups[1])) : NO_GROUPS;
}

/** A bit for each heading in which an edge leaves the vertex: the pixel on its right is solid, and the other empty. */
function headingsOf(ring: number): number {
  return ring & ~((ring << 1) | ((ring >> 3) & 1)) & 15;
}

function edgeAt(vertex: number, heading: number): number {
  const behind = ((rings[vertex >> 4] & 15) * 0x11) >> (heading + 1);
  return vertex | heading | ((behind & 1) === 0 ? CORNER | CONVEX : behind & 2 ? CORNER : 0);
}

/** The edge before this one, the other way round. */
function backFrom(edge: number): number {
  return (edge & ~15) | ((edge + (edge & CONVEX ? 1 : edge & CORNER ? 3 : 2)) & HEADING);
}

function leavesChunk(edge: number, side: number): boolean {
  return ((columnOf(edge) + eastOf(edge)) | (rowOf(edge) + southOf(edge))) >>> 0 >= side;
}

function isUnlisted(edge: number): boolean {
  return (rings[edge >> 4] & (16 << (edge & HEADING))) !== 0;
}

/** Where two pixels meet only at a corner, it turns right, and so keeps to its own. */
function takeChain(first: number, side: number): number[] {
  const chain: number[] = [];
  for (let edge = first; isUnlisted(edge); ) {
    chain.push(edge);
    rings[edge >> 4] ^= 16 << (edge & HEADING);
    if (leavesChunk(edge, side)) break;
    let heading = (edge + 1) & HEADING;
    while ((headingsOf(rings[endOf(edge) >> 4]) & (1 << heading)) === 0) heading = (heading - 1) & HEADING;
    edge = edgeAt(endOf(edge), heading);
  }
  return chain;
}

function addGroup(chain: readonly number[], first: number, isLeader: boolean, groups: number[]): void {
  const last = Math.min(first + GROUP_EDGES, chain.length) - 1;
  const middle = chain[(first + last) >> 1];
  const column = columnOf(middle) + pixelEastOf(middle) + 1;
  const row = rowOf(middle) + pixelSouthOf(middle) + 1;
  let edges = 0;
  let squared = 0;
  for (let at = last; at >= first; at--) {
    const x = 2 * Math.abs(columnOf(chain[at]) + pixelEastOf(chain[at]) + 1 - column) + 1;
    const y = 2 * Math.abs(rowOf(chain[at]) + pixelSouthOf(chain[at]) + 1 - row) + 1;
    squared = Math.max(squared, x * x + y * y);
    edges = (edges << 4) | (chain[at] & 15);
  }
  const start = ((columnOf(chain[first]) - column) & 15) | (((rowOf(chain[first]) - row) & 15) << 4);
  const sizes = Math.ceil(Math.sqrt(squared)) | ((last - first) << 4) | (+isLeader << 7);
  groups.push(column | (row << 8) | (start << 16) | (sizes << 24), edges);
}
