// src/pairwise/time-of-impact/stretch.ts, operation for operation and in the same order, which decides ties.
// A vector holds what the script has for two axes. A rectangle is its left, top, right and bottom, 16 bits each.

import { FULL, MIXED } from "../src/layout";
import { TOLERANCE, TURN_TOLERANCE } from "../src/limits";
import { Row, Shape } from "./records";
import { maxOf, minOf, NODE_BYTES } from "./search";
import { constant, cross, half, inner, lengthOf, normOf, spread, swap, xOf, yOf } from "./vectors";

const NEVER = 2.0;
const CREEP = 1e-200;
const SLACK = 1.5 * TOLERANCE;
const ROUGH_SIZE = 8.0;
const CONSTANTS = memory.data<f64>([CREEP, 1, NEVER]);

@unmanaged
export class Stretch {
  firstAcross: v128;
  firstDown: v128;
  firstCorner: v128;
  changeAcross: v128;
  changeDown: v128;
  changeCorner: v128;
  backAcross: v128;
  backDown: v128;
  shadowAcross: v128;
  shadowDown: v128;
  shadowMargin: v128;
  ownAcross: v128;
  ownDown: v128;
  ownMargin: v128;
  slackB: v128;
  slackA: v128;
  turn: v128;
  mostTurn: f64;
  pixelA: f64;
  pixelB: f64;
  leastSize: f64;
  cursor: f64;
  enter: f64;
  touch: f64;
  overlap: f64;
  exit: f64;
  shapeA: Shape;
  shapeB: Shape;
  isRough: bool;
  isInside: bool;
}

export const stretch = changetype<Stretch>(memory.data(offsetof<Stretch>(), 16));

export function leastWidthOf(matrix: Row): f64 {
  const longest = max(inner(matrix.across, matrix.across), inner(matrix.down, matrix.down));
  return abs(cross(matrix.across, matrix.down)) / sqrt(longest);
}

/** A world vector in a matrix's pixels. */
function relate(vector: v128, matrix: Row): v128 {
  const inverse = 1 / cross(matrix.across, matrix.down);
  return f64x2.mul(f64x2(cross(vector, matrix.down), cross(matrix.across, vector)), f64x2.splat(inverse));
}

function stretched(matrix: Row, vector: v128): f64 {
  return lengthOf(spread(matrix.across, matrix.down, vector));
}

/** How long the world sees a's change along one of its axes, at most, halved. */
function turnOf(change: v128, p: Row, q: Row): f64 {
  return max(stretched(p, change), stretched(q, change)) * 0.5;
}

/** `startA` and `p` are a and b at the start, `endA` and `q` at the end. The stretch's shapes must be set. */
export function setStretch(startA: Row, p: Row, endA: Row, q: Row, stray: f64, spin: f64, bend: f64): bool {
  const s = stretch;
  s.firstAcross = relate(startA.across, p);
  s.firstDown = relate(startA.down, p);
  s.firstCorner = relate(f64x2.sub(startA.corner, p.corner), p);
  const changeAcross = f64x2.sub(relate(endA.across, q), s.firstAcross);
  const changeDown = f64x2.sub(relate(endA.down, q), s.firstDown);
  s.changeAcross = changeAcross;
  s.changeDown = changeDown;
  s.changeCorner = f64x2.sub(relate(f64x2.sub(endA.corner, q.corner), q), s.firstCorner);

  const across = f64x2.add(s.firstAcross, half(changeAcross));
  const down = f64x2.add(s.firstDown, half(changeDown));
  const inverse = 1 / cross(across, down);
  const backAcross = f64x2.mul(f64x2(yOf(down), -yOf(across)), f64x2.splat(inverse));
  const backDown = f64x2.mul(f64x2(-xOf(down), xOf(across)), f64x2.splat(inverse));
  s.backAcross = backAcross;
  s.backDown = backDown;
  s.shadowAcross = f64x2.add(f64x2.abs(across), half(f64x2.abs(changeAcross)));
  s.shadowDown = f64x2.add(f64x2.abs(down), half(f64x2.abs(changeDown)));
  s.ownAcross = f64x2.add(f64x2(1, 0), half(f64x2.abs(spread(backAcross, backDown, changeAcross))));
  s.ownDown = f64x2.add(f64x2(0, 1), half(f64x2.abs(spread(backAcross, backDown, changeDown))));
  s.turn = f64x2(turnOf(changeAcross, p, q), turnOf(changeDown, p, q));

  const widthB = min(leastWidthOf(p), leastWidthOf(q));
  const feedback = bend / (4 * widthB);
  if (!(abs(inverse) < 1 / CREEP && feedback < 0.25)) return false;
  const size = f64x2(2 * s.shapeA.halfWidth, 2 * s.shapeA.halfHeight);
  const allStray = (stray + (travel(size) * (2 * spin + bend)) / 8) / (1 - feedback);
  const pixel = min(min(leastWidthOf(startA), leastWidthOf(endA)), widthB);
  const padding = min((TURN_TOLERANCE * pixel) / 2, allStray + inner(size, s.turn) / 2);
  s.isRough = allStray + (xOf(s.turn) + yOf(s.turn)) / 2 > padding;
  s.mostTurn = s.isRough ? allStray : padding - allStray;
  s.leastSize = s.isRough ? ROUGH_SIZE * allStray : 0;
  s.pixelA = normOf(endA.across, endA.down);
  s.pixelB = normOf(q.across, q.down);

  const narrow = abs(cross(p.across, p.down)) < abs(cross(q.across, q.down)) ? p : q;
  const perUnit = f64x2.splat(1 / abs(cross(narrow.across, narrow.down)));
  const perUnitB = f64x2.mul(f64x2(lengthOf(narrow.down), lengthOf(narrow.across)), perUnit);
  const alongX = stretched(narrow, f64x2(xOf(backDown), -xOf(backAcross)));
  const perUnitA = f64x2.mul(f64x2(alongX, stretched(narrow, f64x2(yOf(backDown), -yOf(backAcross)))), perUnit);
  s.shadowMargin = f64x2.mul(perUnitB, f64x2.splat(allStray - 2 * padding));
  s.ownMargin = f64x2.mul(perUnitA, f64x2.splat(allStray - 2 * padding));
  s.slackB = f64x2.mul(perUnitB, f64x2.splat(SLACK * pixel));
  s.slackA = f64x2.mul(perUnitA, f64x2.splat(SLACK * pixel));
  return true;
}

function travel(size: v128): f64 {
  const s = stretch;
  const twiceMiddle = f64x2(2 * s.shapeA.middleX, 2 * s.shapeA.middleY);
  const middle = f64x2.add(
    spread(s.changeAcross, s.changeDown, twiceMiddle),
    f64x2.add(s.changeCorner, s.changeCorner),
  );
  const across = f64x2.mul(f64x2.abs(s.changeAcross), f64x2.splat(xOf(size)));
  const down = f64x2.mul(f64x2.abs(s.changeDown), f64x2.splat(yOf(size)));
  return lengthOf(f64x2.add(f64x2.add(f64x2.abs(middle), across), down)) / 2;
}

/** For each level of the descent, the two nodes that were made on the spot. Each side of both masks halves 15 times at most. */
const halves = memory.data(32 * 80, 16);

export function searchStretch(cursor: f64, isInside: bool): bool {
  stretch.cursor = cursor;
  stretch.isInside = isInside;
  stretch.touch = NEVER;
  if (xOf(lowerBound(stretch.shapeA.nodes, stretch.shapeB.nodes)) < NEVER)
    visit(stretch.shapeA.nodes, stretch.shapeB.nodes, halves);
  return stretch.touch < NEVER;
}

function sizeOf(node: usize): v128 {
  return f64x2.sub(maxOf(node), minOf(node));
}

function visit(a: usize, b: usize, room: usize): void {
  const s = stretch;
  const isFullA = load<i32>(a, 8) === FULL;
  const isFullB = load<i32>(b, 8) === FULL;
  const width = i32(load<u16>(a, 4)) - load<u16>(a);
  const height = i32(load<u16>(a, 6)) - load<u16>(a, 2);
  const sizeA = f64(width + height) * s.pixelA;
  const sizeB = f64(i32(load<u16>(b, 4)) - load<u16>(b) + load<u16>(b, 6) - load<u16>(b, 2)) * s.pixelB;
  const turn = (f64(width) * xOf(s.turn) + f64(height) * yOf(s.turn)) * 0.5;
  const isLeafA = isFullA && (turn <= s.mostTurn || width + height === 2);
  if ((isLeafA && isFullB) || sizeA + sizeB <= s.leastSize) {
    visitLeaves(a, b);
    return;
  }
  let firstA = a;
  let firstB = b;
  let secondA = a;
  let secondB = b;
  if (isFullB || (!isLeafA && (isFullA ? 8 * turn : sizeA) >= sizeB)) {
    firstA = childrenOf(s.shapeA, a, room);
    secondA = firstA + NODE_BYTES;
  } else {
    firstB = childrenOf(s.shapeB, b, room);
    secondB = firstB + NODE_BYTES;
  }
  const one = inline.always(lowerBound(firstA, firstB));
  const other = inline.always(lowerBound(secondA, secondB));
  // A guess at each branch lets the processor start on the next level while the bounds are still being divided.
  if (xOf(one) < xOf(other) || (xOf(one) === xOf(other) && yOf(one) >= yOf(other))) {
    if (xOf(one) < s.touch) visit(firstA, firstB, room + 32);
    if (xOf(other) < s.touch) visit(secondA, secondB, room + 32);
  } else {
    if (xOf(other) < s.touch) visit(secondA, secondB, room + 32);
    if (xOf(one) < s.touch) visit(firstA, firstB, room + 32);
  }
}

function visitLeaves(a: usize, b: usize): void {
  const s = stretch;
  const times = lowerBound(a, b);
  const bound = xOf(times);
  if (bound >= s.touch) return;
  if (s.isInside && bound === s.cursor) {
    s.cursor = min(yOf(times), 1);
    return;
  }
  s.exit = min(yOf(times), 1);
  s.touch = s.isRough ? -1 : bound;
  s.overlap = min(s.enter + (s.enter - bound), (s.enter + s.exit) / 2);
}

function childrenOf(shape: Shape, node: usize, room: usize): usize {
  return load<i32>(node, 8) > 0 ? shape.nodes + (load<i32>(node, 8) << 2) : halve(shape, node, room);
}

function most(first: v128, second: v128): v128 {
  const both = f64x2.pmax(first, second);
  return f64x2.pmax(both, swap(both));
}

/** When the two touch, or NEVER; and when their overlap ends. */
function lowerBound(a: usize, b: usize): v128 {
  const s = stretch;
  const reachA = half(sizeOf(a));
  const reachB = half(sizeOf(b));
  const middleA = f64x2.add(minOf(a), reachA);
  const place = f64x2.add(spread(s.firstAcross, s.firstDown, middleA), s.firstCorner);
  const offset = f64x2.sub(f64x2.add(minOf(b), reachB), place);
  const speed = f64x2.add(spread(s.changeAcross, s.changeDown, middleA), s.changeCorner);
  const one = constant(CONSTANTS, 1);
  const paceB = f64x2.div(one, f64x2.add(speed, constant(CONSTANTS, 0)));
  const paceA = f64x2.div(one, f64x2.add(spread(s.backAcross, s.backDown, speed), constant(CONSTANTS, 0)));
  const whenB = f64x2.mul(offset, paceB);
  const whenA = f64x2.mul(spread(s.backAcross, s.backDown, offset), paceA);
  const roomB = f64x2.add(reachB, f64x2.add(spread(s.shadowAcross, s.shadowDown, reachA), s.shadowMargin));
  const own = f64x2.add(spread(s.ownAcross, s.ownDown, reachA), s.ownMargin);
  const roomA = f64x2.add(spread(f64x2.abs(s.backAcross), f64x2.abs(s.backDown), reachB), own);
  const halfB = f64x2.mul(roomB, f64x2.abs(paceB));
  const halfA = f64x2.mul(roomA, f64x2.abs(paceA));
  const deepB = f64x2.sub(halfB, f64x2.mul(s.slackB, f64x2.abs(paceB)));
  const deepA = f64x2.sub(halfA, f64x2.mul(s.slackA, f64x2.abs(paceA)));
  const cursor = f64x2.splat(s.cursor);
  const enter = f64x2.pmax(most(f64x2.sub(whenB, deepB), f64x2.sub(whenA, deepA)), cursor);
  const leaves = f64x2.pmin(f64x2.add(whenB, deepB), f64x2.add(whenA, deepA));
  const leave = f64x2.pmin(leaves, swap(leaves));
  const touch = f64x2.pmax(most(f64x2.sub(whenB, halfB), f64x2.sub(whenA, halfA)), cursor);
  s.enter = xOf(enter);
  const bound = v128.bitselect(touch, constant(CONSTANTS, 2), f64x2.lt(enter, f64x2.pmin(leave, one)));
  return f64x2.shuffle(bound, leave, 0, 2);
}

/** Cuts a leaf across its longer side, as src/mask/node.ts does. Returns `to`, where the two nodes then are. */
function halve(shape: Shape, node: usize, to: usize): usize {
  const left = i32(load<u16>(node));
  const top = i32(load<u16>(node, 2));
  const width = i32(load<u16>(node, 4)) - left;
  const height = i32(load<u16>(node, 6)) - top;
  const isWide = i32(width >= height);
  const cut = (select(width, height, isWide) + 1) >> 1;
  if (load<i32>(node, 8) === FULL) {
    v128.store(to, v128.load(node));
    v128.store(to, v128.load(node), NODE_BYTES);
    const axis = to + 2 - 2 * isWide;
    store<u16>(axis, select(left, top, isWide) + cut, 4);
    store<u16>(axis, select(left, top, isWide) + cut, NODE_BYTES);
    return to;
  }
  // The block's rows, a byte each.
  const pitch = shape.stride << 2;
  const first = shape.bits + top * pitch + ((left >> 5) << 2);
  let block: u64 = 0;
  for (let at = first + (height - 1) * pitch; at >= first; at -= pitch)
    block = (block << 8) | ((load<u32>(at) >> (left & 31)) & ((1 << width) - 1));
  const kept = select(u64((1 << cut) - 1) * (u64.MAX_VALUE / 0xff), (u64(1) << (cut << 3)) - 1, isWide);
  trim(block & kept, left, top, to);
  trim(block & ~kept, left, top, to + NODE_BYTES);
  return to;
}

function trim(block: u64, left: i32, top: i32, to: usize): void {
  let any = block | (block >> 32);
  any |= any >> 16;
  const columns = i32(any | (any >> 8)) & 0xff;
  const first = ctz(columns) | ((i32(ctz(block)) >> 3) << 16);
  const last = (32 - clz(columns)) | ((8 - (i32(clz(block)) >> 3)) << 16);
  store<i32>(to, (left | (top << 16)) + first);
  store<i32>(to, (left | (top << 16)) + last, 4);
  store<i32>(
    to,
    MIXED + (FULL - MIXED) * i32(i32(popcnt(block)) === ((last - first) & 0xffff) * ((last - first) >> 16)),
    8,
  );
}
