// An Aseprite slice's pivot as the frames' origin.

import { show, showSome } from "../errors";
import { countLeading } from "../sorted";
import { type Fields, isSameName } from "../text/fields";
import { type Frame, setPivot } from "./atlas";

/** The keys of the slice called `wanted`, or else of the first that has a pivot, in the order of their frames. */
export function pivotKeysOf(slices: readonly Fields[], wanted: string | undefined): Fields[] {
  const keysOf = (slice: Fields): Fields[] => slice.children("keys", `${slice.label}, key`);
  const nameOf = (slice: Fields): string => slice.text("name", "");
  const withPivot = slices.filter((slice) => keysOf(slice).some((key) => key.has("pivot")));
  const found = withPivot.find((slice) => wanted === undefined || isSameName(nameOf(slice), wanted));
  if (found) return keysOf(found).sort((p, q) => p.size("frame", 0) - q.size("frame", 0));
  if (wanted === undefined) return [];

  const advice =
    withPivot.length > 0
      ? `Those with a pivot are ${showSome(withPivot.map(nameOf))}.`
      : "In Aseprite, tick Pivot in the slice's properties, and Slices in the export.";
  throw new Error(`The atlas has no slice named ${show(wanted)} with a pivot. ${advice}`);
}

/** Each key holds until the next. `numbers` gives each frame's number in its own sprite, which is what keys count. */
export function applyPivots(keys: readonly Fields[], frames: readonly Frame[], numbers: readonly number[]): void {
  if (keys.length === 0) return;
  const owned = new Set(framesUnder(keys[0].child("bounds"), frames));
  frames.forEach((frame, index) => {
    const key: Fields | undefined = keys[countLeading(keys, (key) => key.size("frame", 0) <= numbers[index]) - 1];
    if (!owned.has(frame) || !key?.has("pivot")) return;
    const corner = key.child("bounds");
    const pivot = key.child("pivot");
    setPivot(frame, corner.number("x") + pivot.number("x"), corner.number("y") + pivot.number("y"));
  });
}

/** Frames of several sizes are several sprites, and the slice does not say whose it is. It may fit only one. */
function framesUnder(bounds: Fields, frames: readonly Frame[]): readonly Frame[] {
  const haveOneSize = (some: readonly Frame[]): boolean =>
    some.every(({ fullWidth, fullHeight }) => fullWidth === some[0].fullWidth && fullHeight === some[0].fullHeight);
  if (haveOneSize(frames)) return frames;
  const right = bounds.number("x") + bounds.number("w", 0);
  const bottom = bounds.number("y") + bounds.number("h", 0);
  const fitting = frames.filter(({ fullWidth, fullHeight }) => right <= fullWidth && bottom <= fullHeight);
  return haveOneSize(fitting) ? fitting : [];
}
