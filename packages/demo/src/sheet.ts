// The sprite sheet's masks, and its frames by name.

import { type Pixels, type Sheet, sheetFromRegions } from "hitmask/core";
import descriptor from "../assets/sprites.json";

/** Cuts the pixels of sprites.png as sprites.json says. */
export function cutSheet(pixels: Pixels): Sheet {
  const regions = Object.entries(descriptor.frames).map(([name, { frame }]) => {
    return { name, x: frame.x, y: frame.y, width: frame.w, height: frame.h };
  });
  const indexOf = (name: string): number => regions.findIndex((region) => region.name === name);
  const animations = new Map(Object.entries(descriptor.animations).map(([name, steps]) => [name, steps.map(indexOf)]));
  return sheetFromRegions(pixels, regions, { animations });
}

/** The frames of an animation, or the one frame of a still picture. */
export function framesOf(sheet: Sheet, name: string): readonly number[] {
  return sheet.animations.get(name) ?? [sheet.indexOf(name)];
}
