// What Aseprite adds to a frame: padding inside its rectangle, and a pivot by way of a slice.

import type { Rect } from "hitmask/core";
import type { Fields } from "../text/fields";
import { type Frame, setPivot } from "./atlas";

/** Inner padding is counted in `frame` but not in `spriteSourceSize`. Only Aseprite gives frames a duration. */
export function removePadding(rect: Rect, entry: Fields): Rect {
  if (!entry.has("duration")) return rect;
  const content = entry.child("spriteSourceSize");
  const width = Math.min(content.size("w", rect.width), rect.width);
  const height = Math.min(content.size("h", rect.height), rect.height);
  return { x: rect.x + ((rect.width - width) >> 1), y: rect.y + ((rect.height - height) >> 1), width, height };
}

/** Takes the origins from the first slice that has a pivot. Each of its keys holds until the next. */
export function applySlices(meta: Fields, frames: readonly Frame[]): void {
  const slices = meta.children("slices", "Slice").map((slice) => slice.children("keys", `${slice.label}, key`));
  const keys = slices.find((keys) => keys.some((key) => key.has("pivot"))) ?? [];
  if (keys.length === 0) return;
  const keyByFrame = new Map(keys.map((key) => [key.size("frame", 0), key]));

  let key: Fields | undefined;
  framesUnder(keys, frames).forEach((frame, index) => {
    key = keyByFrame.get(index) ?? key;
    if (!key?.has("pivot")) return;
    const corner = key.child("bounds");
    const pivot = key.child("pivot");
    setPivot(frame, corner.number("x") + pivot.number("x"), corner.number("y") + pivot.number("y"));
  });
}

/** Frames of several sizes are several sprites, and the slice does not say whose it is. It may fit only one. */
function framesUnder(keys: readonly Fields[], frames: readonly Frame[]): readonly Frame[] {
  const haveOneSize = (some: readonly Frame[]): boolean =>
    some.every(({ fullWidth, fullHeight }) => fullWidth === some[0].fullWidth && fullHeight === some[0].fullHeight);
  if (haveOneSize(frames)) return frames;
  const bounds = keys[0].child("bounds");
  const right = bounds.number("x") + bounds.number("w", 0);
  const bottom = bounds.number("y") + bounds.number("h", 0);
  const fitting = frames.filter(({ fullWidth, fullHeight }) => right <= fullWidth && bottom <= fullHeight);
  return haveOneSize(fitting) ? fitting : [];
}
