// The sprite sheet's frames by name.

import type { Sheet } from "hitmask/core";

/** The frames of an animation, or the one frame of a still picture. */
export function framesOf(sheet: Sheet, name: string): readonly number[] {
  return sheet.animations.get(name) ?? [sheet.indexOf(name)];
}
