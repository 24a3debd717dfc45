// Aseprite's tags as animations.

import { checkLimit, show } from "../errors";
import { MAX_STEPS } from "../limits";
import type { Fields } from "../text/fields";
import { type Span, spansOf, type Tag } from "./aseprite-spans";
import type { Frame } from "./atlas";

const DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"];

/** A tag whose frames are not in the export, or cannot be told, is left out. The first of two equal names wins. */
export function animationsOfTags(meta: Fields, frames: readonly Frame[]): Map<string, number[]> {
  const animations = new Map<string, number[]>();
  const listed = meta.children("frameTags", "Tag").map(readTag);
  const tags = listed.filter(({ length }) => length > 0);
  if (tags.length === 0) return animations;
  const names = frames.map(({ name }) => name);

  let steps = 0;
  spansOf(tags, names).forEach((span, index) => {
    const { name, direction } = tags[index];
    if (span === undefined || animations.has(name)) return;
    steps += span.length;
    checkLimit(steps, MAX_STEPS, "steps in the atlas's tags");
    animations.set(name, playingOrder(span, direction));
  });
  return animations;
}

/** A tag whose frames were all empty, and left out of the export, ends just before it starts. */
function readTag(fields: Fields): Tag & { direction: string } {
  const name = fields.text("name");
  const tag = fields.called(`Tag ${show(name)}`);
  const from = tag.size("from");
  const to = tag.whole("to");
  const direction = tag.text("direction", "forward");
  if (to < from - 1) tag.refuse("to", `${from} or more`);
  if (!DIRECTIONS.includes(direction)) tag.refuse("direction", `one of ${DIRECTIONS.join(", ")}`);
  return { name, from, length: to - from + 1, direction };
}

function playingOrder({ from, length }: Span, direction: string): number[] {
  const there = Array.from({ length }, (_, step) => from + step);
  if (direction.endsWith("reverse")) there.reverse();
  return direction.startsWith("pingpong") ? there.concat(there.slice(1, -1).reverse()) : there;
}
