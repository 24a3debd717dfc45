// A sheet: the frames of a sprite sheet, each a mask of the untrimmed, upright sprite.

import { checkInteger, complaint, show } from "../check";
import type { Point, Rect } from "../geometry";
import type { Mask, Origin } from "../mask/mask";
import { nearestNames } from "./nearest-names";

/** Where a frame lies in an image. x, y, width and height are the rectangle as stored. */
export interface Region extends Rect, Origin {
  /** Default: the frame's index. */
  name?: string;
  /** Which image, for an atlas of several. Default 0. */
  page?: number;
  /** Degrees clockwise by which the packer turned the frame. Default 0. */
  turn?: 0 | 90 | 180 | 270;
  /** Where the upright, trimmed pixels sit in the untrimmed frame. Default 0. */
  offsetX?: number;
  /** Where the upright, trimmed pixels sit in the untrimmed frame. Default 0. */
  offsetY?: number;
  /** The untrimmed frame's width. It grows to hold pixels that overhang it. Default: as far as the pixels go. */
  fullWidth?: number;
  /** The untrimmed frame's height. It grows in the same way. Default: as far as the pixels go. */
  fullHeight?: number;
}

/** A region whose rectangle may also hold its neighbours' pixels, as polygon packing leaves it. */
export interface PolygonRegion extends Region {
  /** Each has three corners, in the image's pixels. Only pixels whose centre lies in one are the frame's. Default: all. */
  triangles?: readonly (readonly Point[])[];
}

/** The frames of a sprite sheet, each a mask of the untrimmed, upright sprite. */
export interface Sheet {
  readonly frames: readonly Mask[];
  /** Where each frame lies in its image, with every default filled in: enough to draw it. */
  readonly regions: readonly (Required<Region> & PolygonRegion)[];
  /** Frame indices in playing order, by the animation's name. */
  readonly animations: ReadonlyMap<string, readonly number[]>;
  /** The first frame of that name. Throws on an unknown name, and suggests the nearest ones. */
  indexOf(name: string): number;
}

export function createSheet(frames: Mask[], regions: Sheet["regions"], animations: Sheet["animations"]): Sheet {
  const indices = new Map<string, number>();
  regions.forEach(({ name }, index) => {
    if (!indices.has(name)) indices.set(name, index);
  });
  return {
    frames,
    regions,
    animations,
    indexOf(name: string): number {
      const index = indices.get(name);
      if (index !== undefined) return index;
      const nearest = nearestNames(String(name), [...indices.keys()]).map(show);
      const advice = nearest.length > 0 ? `The nearest names are ${nearest.join(", ")}.` : "It has no frames.";
      throw new RangeError(`The sheet has no frame named ${show(name)}. ${advice}`);
    },
  };
}

/** A checked copy. */
export function copyAnimations(animations: Sheet["animations"], frameCount: number): Sheet["animations"] {
  if (typeof animations[Symbol.iterator] !== "function") {
    throw new TypeError(complaint("animations", animations, "a Map from names to arrays of frame indices"));
  }
  const copy = new Map<string, number[]>();
  for (const [name, steps] of animations) {
    if (typeof steps?.[Symbol.iterator] !== "function") {
      throw new TypeError(complaint(`The animation ${show(name)}`, steps, "an array of frame indices"));
    }
    for (const step of steps) checkInteger(`A frame of the animation ${show(name)}`, step, 0, frameCount - 1);
    copy.set(name, [...steps]);
  }
  return copy;
}
