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
  const keyByFrame = new Map(keys.map((key) => [key.size("frame", 0), key]));

  let key: Fields | undefined;
  frames.forEach((frame, index) => {
    key = keyByFrame.get(index) ?? key;
    if (!key?.has("pivot")) return;
    const corner = key.child("bounds");
    const pivot = key.child("pivot");
    setPivot(frame, corner.number("x") + pivot.number("x"), corner.number("y") + pivot.number("y"));
  });
}
