// What Aseprite adds to an atlas: padding inside a frame's rectangle, tags as animations, and slices as pivots.

import type { Rect } from "hitmask/core";
import { checkLimit, show } from "../errors";
import { MAX_STEPS } from "../limits";
import type { Fields } from "../text/fields";
import { ownNumbers, runsOf, type Span, type Tag } from "./aseprite-names";
import { applyPivots, pivotKeysOf } from "./aseprite-slices";
import { type Strip, spansOf } from "./aseprite-spans";
import type { Frame } from "./atlas";

const DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"];

/** Before 1.2.35 and its beta of 1.3, a tag's ends moved up when empty frames were left out of the whole sprite. */
const MOVES_TAGS = /^(1\.[01]|1\.2\.([12]?\d|3[0-4])|1\.3-beta(\d|1[0-4]))(?!\d)/;

interface PlayedTag extends Tag {
  direction: string;
}

/** Inner padding is counted in `frame` but not in `spriteSourceSize`. Only Aseprite gives frames a duration. */
export function removePadding(rect: Rect, entry: Fields): Rect {
  if (!entry.has("duration")) return rect;
  const content = entry.child("spriteSourceSize");
  const width = Math.min(content.size("w", rect.width), rect.width);
  const height = Math.min(content.size("h", rect.height), rect.height);
  return { x: rect.x + ((rect.width - width) >> 1), y: rect.y + ((rect.height - height) >> 1), width, height };
}

/** Sets the frames' origins from a slice, and returns the tags' animations. */
export function applyMeta(meta: Fields, frames: readonly Frame[], slice: string | undefined): Map<string, number[]> {
  const keys = pivotKeysOf(meta.children("slices", "Slice"), slice);
  const listed = meta.children("frameTags", "Tag").map(readTag);
  const tags = listed.filter(({ length }) => length > 0);
  if (frames.length === 0 || keys.length + tags.length === 0) return new Map();

  const names = frames.map(({ name }) => name);
  const runs = runsOf(names, tags);
  const numbers = ownNumbers(runs);
  applyPivots(keys, frames, numbers);

  const movesTags = MOVES_TAGS.test(String(meta.get("version")));
  const strips = runs.map((run) => {
    const own = numbers.slice(run.from, run.from + run.length);
    const arePositions = movesTags && run.stem === run.title;
    return { ...run, counted: arePositions ? own.map((_, position) => position) : own };
  });
  return tags.length === 0 ? new Map() : animationsOf(tags, strips);
}

/** In an old export, a tag whose frames were all empty and left out ends just before it starts. */
function readTag(fields: Fields): PlayedTag {
  const name = fields.text("name");
  const tag = fields.called(`Tag ${show(name)}`);
  const from = tag.size("from");
  const to = tag.whole("to");
  const direction = tag.text("direction", "forward");
  if (to < from - 1) tag.refuse("to", `${from} or more`);
  if (!DIRECTIONS.includes(direction)) tag.refuse("direction", `one of ${DIRECTIONS.join(", ")}`);
  return { name, from, length: to - from + 1, direction };
}

/** A tag whose frames are not in the export, or cannot be told, is left out. The first of two equal names wins. */
function animationsOf(tags: readonly PlayedTag[], strips: readonly Strip[]): Map<string, number[]> {
  const animations = new Map<string, number[]>();
  let steps = 0;
  spansOf(tags, strips).forEach((span, index) => {
    const { name, direction } = tags[index];
    if (span === undefined || animations.has(name)) return;
    steps += span.length;
    checkLimit(steps, MAX_STEPS, "steps in the atlas's tags");
    animations.set(name, playingOrder(span, direction));
  });
  return animations;
}

function playingOrder({ from, length }: Span, direction: string): number[] {
  const there = Array.from({ length }, (_, step) => from + step);
  if (direction.endsWith("reverse")) there.reverse();
  return direction.startsWith("pingpong") ? there.concat(there.slice(1, -1).reverse()) : there;
}
