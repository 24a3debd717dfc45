// `coverPath` of src/continuous/swept-boxes.ts, to the same bits, for the common collider: it has no parent, turned
// only a little, and is neither new nor mirrored nor far from where it was.

import { CHANGED, CONTINUOUS, MAX_RATE, MIRRORS, START_FLAGS, VOID } from "../src/layout";
import { Table, word } from "./records";
import { cross, lengthOf, mix, narrow, normOf, spread, xOf, yOf } from "./vectors";

/** What the script asks for, and what it gets back. */
@unmanaged
export class Cover {
  driftX: f64;
  driftY: f64;
  sweepsTurns: i32;
  /** The ids whose boxes it widened, and those that it left to the script. */
  swept: usize;
  sweptCount: i32;
  rest: usize;
  restCount: i32;
}

export const cover = changetype<Cover>(memory.data(offsetof<Cover>(), 16));

/**
 * Covers `count` ids that are listed at `cover.rest`. One whose stray the script has made Infinity is left to it.
 * For every slot it notes four floats: the way from its corner at the end to that at the start, how far any point
 * strays from going straight, and a length that bounds the rounding of the first two.
 */
export function coverPaths(table: Table, count: i32): void {
  const drift = v128.load(changetype<usize>(cover));
  const sweepsTurns = cover.sweepsTurns !== 0;
  let swept = cover.swept;
  let rest = cover.rest;
  for (let at = rest, end = rest + (count << 2); at < end; at += 4) {
    const id = load<u32>(at);
    const slot = word(table.slots, id) - 1;
    if (i32(slot) < 0) continue;
    const flags = i32(load<u8>(table.flags + slot));
    const row = table.row(slot);
    const start = table.start(slot);
    const box = table.box(slot);
    const path = table.paths + (slot << 4);

    const motion = f64x2.sub(row.place, start.place);
    let rate = 0.0;
    let way = f64x2.neg(motion);
    if (sweepsTurns) {
      const across = f64x2.sub(start.across, row.across);
      const down = f64x2.sub(start.down, row.down);
      const changeAcross = mix(across, yOf(row.down), down, -yOf(row.across));
      const changeDown = mix(down, xOf(row.across), across, -xOf(row.down));
      const determinant = cross(row.across, row.down);
      const turned = spread(changeAcross, changeDown, f64x2.sub(row.corner, row.place));
      rate = normOf(changeAcross, changeDown) / abs(determinant);
      way = f64x2.add(way, f64x2.div(turned, f64x2.splat(determinant)));
    }
    const radius = lengthOf(f64x2.pmax(f64x2.sub(row.place, v128.load(box)), f64x2.sub(v128.load(box, 16), row.place)));
    const sway = rate * (1 + 0.7 * rate) * radius;
    const least = f64x2.sub(v128.load(box), f64x2.splat(sway));
    const most = f64x2.add(v128.load(box, 16), f64x2.splat(sway));
    const back = f64x2.sub(motion, drift);
    const size = f64x2.sub(most, least);
    const distance = abs(xOf(back)) + abs(yOf(back));

    const startFlags = i32(load<f64>(changetype<usize>(start), 8 * START_FLAGS));
    const isOdd =
      (load<u8>(table.marks + id) ^ CHANGED) | word(table.parents, id) | load<u32>(path, 8) | (flags & VOID);
    const isFar = i32(distance > xOf(size) + yOf(size)) & ~flags & CONTINUOUS;
    if (isOdd | isFar | ((startFlags ^ flags) & MIRRORS) | i32(!(rate <= MAX_RATE))) {
      store<f32>(path, Infinity, 8);
      store<u32>(rest, id);
      rest += 4;
      continue;
    }
    v128.store(path, narrow(way, f64x2(0.7 * rate * rate * radius, abs(xOf(way)) + abs(yOf(way)))));
    v128.store(box, f64x2.pmin(least, f64x2.sub(least, back)));
    v128.store(box, f64x2.pmax(most, f64x2.sub(most, back)), 16);
    store<u32>(swept, id);
    swept += i32(distance + rate > 0) << 2;
  }
  cover.sweptCount = i32(swept - cover.swept) >> 2;
  cover.restCount = i32(rest - cover.rest) >> 2;
}
