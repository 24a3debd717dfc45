// A mask's outline, as chains of pixel edges. Each edge runs with its solid pixel on the right, and belongs
// to that pixel's chunk. A chunk is traced when it is first asked for.
//
//    > > >|> >
//   ^# # #|# #v       Two chunks, with one chain in each.
//    < < <|< <

import { type Bitmap, CHUNK_SHIFT, CHUNK_SIDE, lowestBit, wordOrBlank } from "./bits";

/** A vertex is 16 bits: its column and row in the chunk, and the heading of the edge that starts there. */
const ROW_SHIFT = CHUNK_SHIFT + 1;
const PITCH = 1 << ROW_SHIFT;
const HEADING_SHIFT = 2 * ROW_SHIFT;

/** Headings, each a right turn from the last. */
export const EAST = 0;
export const SOUTH = 1;
export const WEST = 2;
export const NORTH = 3;
const STEPS = [1, PITCH, -1, -PITCH];

export function columnOf(vertex: number): number {
  return vertex & (PITCH - 1);
}

export function rowOf(vertex: number): number {
  return (vertex >> ROW_SHIFT) & (PITCH - 1);
}

export function headingOf(vertex: number): number {
  return vertex >> HEADING_SHIFT;
}

/** A checkerboard has the most edges. */
const MAX_EDGES = 2 * CHUNK_SIDE * CHUNK_SIDE + 4 * CHUNK_SIDE;

class Tracer {
  /** For each vertex: a bit for each edge that starts there, and how many more start than end. All 0 between uses. */
  private readonly exits = new Uint8Array(PITCH * (CHUNK_SIDE + 1));
  private readonly surplus = new Int8Array(PITCH * (CHUNK_SIDE + 1));
  private readonly starts = new Uint16Array(MAX_EDGES);
  private edgeCount = 0;
  private readonly chains = new Uint16Array(2 * MAX_EDGES);
  private length = 0;

  /** The result is good until the next call. */
  trace(mask: Bitmap, left: number, top: number): Uint16Array {
    const { exits, surplus, starts } = this;
    this.edgeCount = this.length = 0;
    this.findEdges(mask, left, top);
    // Chains that enter from another chunk go first, so that none is begun in its middle. The rest are loops.
    for (let i = 0; i < this.edgeCount; i++) while (surplus[starts[i]] > 0) this.follow(starts[i]);
    for (let i = 0; i < this.edgeCount; i++) if (exits[starts[i]] !== 0) this.follow(starts[i]);
    return this.chains.subarray(0, this.length);
  }

  private findEdges(mask: Bitmap, left: number, top: number): void {
    const rows = Math.min(CHUNK_SIDE, mask.height - top);
    for (let column = 0; column < CHUNK_SIDE; column += 32) {
      const word = (left + column) >> 5;
      let above = wordOrBlank(mask, word, top - 1);
      let pixels = wordOrBlank(mask, word, top);
      for (let row = 0; row < rows; row++) {
        const below = wordOrBlank(mask, word, top + row + 1);
        const before = pixels && (pixels << 1) | (wordOrBlank(mask, word - 1, top + row) >>> 31);
        const after = pixels && (pixels >>> 1) | (wordOrBlank(mask, word + 1, top + row) << 31);
        if ((pixels & ~(above & below & before & after)) !== 0) {
          const corner = row * PITCH + column;
          this.addEdges(pixels & ~above, corner, EAST);
          this.addEdges(pixels & ~after, corner + 1, SOUTH);
          this.addEdges(pixels & ~below, corner + PITCH + 1, WEST);
          this.addEdges(pixels & ~before, corner + PITCH, NORTH);
        }
        above = pixels;
        pixels = below;
      }
    }
  }

  private addEdges(pixels: number, firstVertex: number, heading: number): void {
    for (let rest = pixels; rest !== 0; rest &= rest - 1) {
      const vertex = firstVertex + lowestBit(rest);
      this.starts[this.edgeCount++] = vertex;
      this.exits[vertex] |= 1 << heading;
      this.surplus[vertex]++;
      this.surplus[vertex + STEPS[heading]]--;
    }
  }

  /** Uses up edges until none leads on. */
  private follow(start: number): void {
    const { exits, surplus, chains } = this;
    const header = this.length;
    let at = header + 1;
    let vertex = start;
    while (exits[vertex] !== 0) {
      const heading = lowestBit(exits[vertex]);
      exits[vertex] ^= 1 << heading;
      chains[at++] = vertex | (heading << HEADING_SHIFT);
      vertex += STEPS[heading];
    }
    chains[at] = vertex;
    chains[header] = at - header - 1;
    this.length = at + 1;
    surplus[start]--;
    surplus[vertex]++;
  }
}

const tracer = new Tracer();
const NO_CHAINS = new Uint16Array(0);

/** A chunk with more vertices than this, as noise has, would outweigh its mask. It is traced anew each time. */
const MAX_KEPT = (CHUNK_SIDE * CHUNK_SIDE) / 4;

export class Outline {
  private readonly mask: Bitmap;
  private readonly across: number;
  private readonly chunks: Array<Uint16Array | null>;

  constructor(mask: Bitmap) {
    this.mask = mask;
    this.across = ((mask.width - 1) >> CHUNK_SHIFT) + 1;
    this.chunks = new Array(this.across * (((mask.height - 1) >> CHUNK_SHIFT) + 1)).fill(null);
  }

  /** A chunk's chains, good until the next call. Each is its count of edges, and then its vertices, which are one more. */
  chainsOf(chunkX: number, chunkY: number): Uint16Array {
    return this.chunks[chunkY * this.across + chunkX] ?? this.trace(chunkX, chunkY);
  }

  /** After an edit in a chunk. A pixel at its border has a say in the edges next door. */
  forgetAround(chunkX: number, chunkY: number): void {
    const { chunks, across } = this;
    const at = chunkY * across + chunkX;
    chunks[at] = null;
    if (chunkX > 0) chunks[at - 1] = null;
    if (chunkX + 1 < across) chunks[at + 1] = null;
    if (chunkY > 0) chunks[at - across] = null;
    if (at + across < chunks.length) chunks[at + across] = null;
  }

  private trace(chunkX: number, chunkY: number): Uint16Array {
    const chains = tracer.trace(this.mask, chunkX << CHUNK_SHIFT, chunkY << CHUNK_SHIFT);
    if (chains.length > MAX_KEPT) return chains;
    const kept = chains.length === 0 ? NO_CHAINS : chains.slice();
    this.chunks[chunkY * this.across + chunkX] = kept;
    return kept;
  }
}
