// A small mask's outline and distance field, as outline-proof.ts reads them.
//
// The edge pixels, in the order of a walk round them, are the leaves of a tree of circles with four children to a
// node. Level 0 holds the pixels themselves, and each circle above is centred on one of the pixels below it.
// The field has a byte for each cell of 2×2 pixels: 0 if all four are solid, and otherwise 1 more than the
// distance from the cell to the nearest solid pixel, in quarters of a pixel and rounded down.

import { batch, Shape, Table } from "./records";

export const LEVELS = 4;
/** A mask with more edge pixels gets no circles. The top level then has four nodes at most. */
const MAX_EDGES = 1024;
/** A node is four circles: their columns and their rows in a byte each, and their radii in 16 bits, or 0 for none. */
export const NODE_BYTES = 16;
export const STEPS_PER_RADIUS: f32 = 64;
/** Empty pixels round the copy of the bits, so that a window at the rim needs no test. */
export const PAD = 8;
/** The farthest that the field tells apart, in pixels. */
const MAX_GAP = 63;

@unmanaged
export class Outline {
  /** The addresses of its four levels of nodes come first. */
  level0: usize;
  level1: usize;
  level2: usize;
  level3: usize;
  /** The level to start from, and how many nodes it has. */
  top: i32;
  topNodes: i32;
  /** 0 when it has too many. */
  edges: i32;
  /** 1 when its pixels are all one piece, by edges or corners. */
  isConnected: i32;
  field: usize;
  columns: i32;
  rows: i32;
  paddedBits: usize;
  rowBytes: i32;
}

/** An outline costs about as much as a hundred searches of the trees, which a mask that is soon edited never repays. */
const LEAST_DEMAND = 8;
const HEAD_BYTES = 64;
const EMPTY: u8 = 0;
const INNER: u8 = 1;
const EDGE: u8 = 2;
const SEEN: u8 = 3;
/** The mask as bytes, with an empty rim. */
const PITCH = 260;
const pixels = memory.data(PITCH * PITCH, 16);
const stack = memory.data(4 * 256 * 256, 16);
const edges = memory.data(2 * MAX_EDGES, 16);
const gaps = memory.data(256, 16);
/** The steps to a pixel's neighbours, those by an edge first. */
const AROUND = memory.data<i32>([1, PITCH, -1, -PITCH, PITCH + 1, PITCH - 1, -PITCH - 1, -PITCH + 1]);

function outlineBytes(width: i32, height: i32): i32 {
  const nodes = min(MAX_EDGES, width * height) / 3 + LEVELS;
  return HEAD_BYTES + NODE_BYTES * nodes + cellsOf(width) * cellsOf(height) + rowBytesOf(width) * (height + 2 * PAD);
}

function cellsOf(length: i32): i32 {
  return (length + 1) >> 1;
}

function rowBytesOf(width: i32): i32 {
  return ((width + 2 * PAD + 7) >> 3) + 1;
}

function pixelAt(column: i32, row: i32): usize {
  return pixels + (row + 1) * PITCH + column + 1;
}

/** Builds a mask's outline once it has been wanted a few times, as the step's budget and the room allow. */
export function wantOutline(table: Table, shape: Shape): void {
  const width = i32(shape.width);
  const height = i32(shape.height);
  if (shape.outline !== 0 || ++shape.demand < LEAST_DEMAND || batch.outlinePixels <= 0) return;
  if (table.outlinesEnd + outlineBytes(width, height) > table.outlinesLimit) return;
  batch.outlinePixels -= width * height;
  shape.outline = table.outlinesEnd;
  memory.fill(shape.outline, 0, outlineBytes(width, height));
  table.outlinesEnd = (build(shape, width, height) + 63) & ~63;
}

/** Returns the outline's end. */
function build(shape: Shape, width: i32, height: i32): usize {
  const outline = changetype<Outline>(shape.outline);
  const solid = unpack(shape, width, height);
  outline.edges = traceEdges(width, height);
  outline.field = buildCircles(outline, shape.outline + HEAD_BYTES);
  outline.columns = cellsOf(width);
  outline.rows = cellsOf(height);
  for (let row = 0; row < outline.rows; row++) buildFieldRow(outline, row, width, height);
  outline.paddedBits = outline.field + outline.columns * outline.rows;
  outline.rowBytes = rowBytesOf(width);
  for (let row = 0; row < height; row++) {
    const to = outline.paddedBits + (row + PAD) * outline.rowBytes + PAD / 8;
    memory.copy(to, shape.bits + 4 * row * shape.stride, (width + 7) >> 3);
  }
  outline.isConnected = i32(countFirstPiece() === solid);
  return outline.paddedBits + outline.rowBytes * (height + 2 * PAD);
}

/** Returns how many pixels are solid. */
function unpack(shape: Shape, width: i32, height: i32): i32 {
  let solid = 0;
  memory.fill(pixels, EMPTY, PITCH * (height + 3));
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const bit = (load<i32>(shape.bits + ((row * shape.stride + (column >> 5)) << 2)) >> column) & 1;
      store<u8>(pixelAt(column, row), bit);
      solid += bit;
    }
  }
  return solid;
}

/** Lists the solid pixels that have an empty one beside, above or below them. Returns 0 when they are too many. */
function traceEdges(width: i32, height: i32): i32 {
  const end = pixelAt(width, height - 1);
  let count = 0;
  for (let row = 0; row < height; row++) {
    for (let at = pixelAt(0, row); at < pixelAt(width, row); at++) {
      if (load<u8>(at) === EMPTY) continue;
      if (load<u8>(at - 1) && load<u8>(at + 1) && load<u8>(at - PITCH) && load<u8>(at + PITCH)) continue;
      store<u8>(at, EDGE);
      count++;
    }
  }
  if (count > MAX_EDGES) return 0;
  for (let start = pixelAt(0, 0), listed = 0; start < end && listed < count; start++) {
    for (let at = start; load<u8>(at) === EDGE; at = nextEdge(at)) {
      const place = i32(at - pixelAt(0, 0));
      store<u8>(at, INNER);
      store<u16>(edges + 2 * listed++, (place % PITCH) | ((place / PITCH) << 8));
    }
  }
  return count;
}

/** A neighbour that is an edge pixel not yet listed, or the pixel itself. */
function nextEdge(at: usize): usize {
  for (let i = 0; i < 8; i++) {
    const next = at + load<i32>(AROUND + 4 * i);
    if (load<u8>(next) === EDGE) return next;
  }
  return at;
}

/** Returns the end of the nodes. */
function buildCircles(outline: Outline, start: usize): usize {
  let end = start;
  for (let level = 0; level < LEVELS; level++) {
    const run = 1 << (2 * level);
    const circles = (outline.edges + run - 1) / run;
    store<usize>(changetype<usize>(outline) + 4 * level, end);
    for (let i = 0; i < circles; i++) {
      writeCircle(end + NODE_BYTES * (i >> 2), i & 3, i * run, min((i + 1) * run, outline.edges));
    }
    outline.top = level;
    outline.topNodes = (circles + 3) >> 2;
    end += NODE_BYTES * outline.topNodes;
    if (outline.topNodes <= 2) break;
  }
  return end;
}

/** A circle that holds the whole squares of a run of edge pixels. */
function writeCircle(node: usize, lane: i32, first: i32, last: i32): void {
  const centre = edges + 2 * ((first + last) >> 1);
  let farthest = 0;
  for (let at = edges + 2 * first; at < edges + 2 * last; at += 2) {
    const x = 2 * abs(i32(load<u8>(at)) - i32(load<u8>(centre))) + 1;
    const y = 2 * abs(i32(load<u8>(at, 1)) - i32(load<u8>(centre, 1))) + 1;
    farthest = max(farthest, x * x + y * y);
  }
  store<u8>(node + lane, load<u8>(centre));
  store<u8>(node + lane, load<u8>(centre, 1), 4);
  store<u16>(node + 2 * lane, i32(0.5 * STEPS_PER_RADIUS * sqrt(f32(farthest))) + 1, 8);
}

function buildFieldRow(outline: Outline, row: i32, width: i32, height: i32): void {
  // How far it is from this row of cells to a solid pixel in each column.
  for (let column = 0; column < width; column++) {
    const top = pixelAt(column, 2 * row);
    let gap = load<u8>(top) | load<u8>(top + PITCH) ? 0 : MAX_GAP;
    for (let step = 0; step < gap && (step < 2 * row || 2 * row + 2 + step < height); step++) {
      if (step < 2 * row && load<u8>(top - (step + 1) * PITCH)) gap = step;
      if (2 * row + 2 + step < height && load<u8>(top + (step + 2) * PITCH)) gap = step;
    }
    store<u8>(gaps + column, gap);
  }
  for (let cell = 0; cell < outline.columns; cell++) {
    const left = 2 * cell;
    const at = pixelAt(left, 2 * row);
    if (load<u8>(at) && load<u8>(at + 1) && load<u8>(at + PITCH) && load<u8>(at + PITCH + 1)) continue;
    let least = min(gapAt(left, width), gapAt(left + 1, width));
    least *= least;
    for (let step = 0; step * step < least; step++) {
      const gap = min(gapAt(left - 1 - step, width), gapAt(left + 2 + step, width));
      least = min(least, step * step + gap * gap);
    }
    store<u8>(outline.field + row * outline.columns + cell, 1 + i32(4 * sqrt(f64(least))));
  }
}

function gapAt(column: i32, width: i32): i32 {
  return u32(column) < u32(width) ? load<u8>(gaps + column) : MAX_GAP;
}

function countFirstPiece(): i32 {
  let first = pixels;
  while (load<u8>(first) === EMPTY) first++;
  let count = 0;
  store<usize>(stack, first);
  store<u8>(first, SEEN);
  for (let top = stack + 4; top > stack; count++) {
    top -= 4;
    const at = load<usize>(top);
    for (let i = 0; i < 8; i++) {
      const next = at + load<i32>(AROUND + 4 * i);
      if (load<u8>(next) === EMPTY || load<u8>(next) === SEEN) continue;
      store<u8>(next, SEEN);
      store<usize>(top, next);
      top += 4;
    }
  }
  return count;
}
