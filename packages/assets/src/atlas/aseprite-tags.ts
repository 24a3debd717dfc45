// Aseprite's tags as animations. A tag gives positions within its own sprite, and an export of several
// sprites does not say where each one starts, so the frames' names have to tell:
//
//   frames   bird 0   bird 1   frog 0   frog 1   frog 2
//   tags     fly: 0 to 1       sit: 0    hop: 1 to 2

import { checkLimit, show } from "../errors";
import { MAX_STEPS } from "../limits";
import type { Fields } from "../text/fields";
import { type Frame, splitDigits } from "./atlas";

const DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"];

interface Tag {
  name: string;
  from: number;
  length: number;
  direction: string;
}

/** Frames in a row whose names differ only in their number. */
interface Run {
  stem: string;
  start: number;
  length: number;
}

/** A tag whose frames are not all in the export, or cannot be told, is left out. The first of two equal names wins. */
export function animationsOfTags(meta: Fields, frames: readonly Frame[]): Map<string, number[]> {
  const animations = new Map<string, number[]>();
  const tags = meta.children("frameTags", "Tag").map(readTag);
  if (tags.length === 0) return animations;
  const runs = runsOf(frames);
  const startsByPosition = placeTags(tags, runs);
  // A run that is named after a tag, and is as long, is that tag's. Reversed, so that the first such run wins.
  const startsByName = new Map(runs.map(({ stem, length, start }) => [`${length} ${stem}`, start] as const).reverse());

  let steps = 0;
  tags.forEach(({ name, length, direction }, index) => {
    const start = startsByName.get(`${length} ${name}`) ?? startsByPosition.at(index);
    if (start === undefined || start + length > frames.length || animations.has(name)) return;
    steps += length;
    checkLimit(steps, MAX_STEPS, "steps in the atlas's tags");
    animations.set(name, playingOrder(start, length, direction));
  });
  return animations;
}

function readTag(fields: Fields): Tag {
  const name = fields.text("name");
  const tag = fields.called(`Tag ${show(name)}`);
  const from = tag.size("from");
  const to = tag.size("to");
  const direction = tag.text("direction", "forward");
  if (to < from) tag.refuse("to", `${from} or more`);
  if (!DIRECTIONS.includes(direction)) tag.refuse("direction", `one of ${DIRECTIONS.join(", ")}`);
  return { name, from, length: to - from + 1, direction };
}

function runsOf(frames: readonly Frame[]): Run[] {
  const runs: Run[] = [];
  frames.forEach(({ name }, start) => {
    const stem = splitDigits(name.replace(/\.[a-z]+$/i, "")).stem.replace(/[ _:#/-]$/, "");
    const last = runs.at(-1);
    if (last?.stem === stem) last.length++;
    else runs.push({ stem, start, length: 1 });
  });
  return runs;
}

/** Where each tag starts among all the frames; an empty list when that cannot be told. */
function placeTags(tags: readonly Tag[], runs: readonly Run[]): number[] {
  // One sprite's tags come in the order of their first frames, so a step back begins the next sprite's.
  const stepsBack = (index: number): boolean => index > 0 && tags[index].from < tags[index - 1].from;
  let sprite = -1;
  const sprites = tags.map(({ from }, index) => (index === 0 || from === 0 || stepsBack(index) ? ++sprite : sprite));

  const hasRunForEach = sprite + 1 === runs.length;
  if (hasRunForEach && tags.every(({ from, length }, index) => from + length <= runs[sprites[index]].length)) {
    return tags.map(({ from }, index) => runs[sprites[index]].start + from);
  }
  const isSeveralSprites = runs.length > 1 && tags.some((_, index) => stepsBack(index));
  return isSeveralSprites ? [] : tags.map(({ from }) => from);
}

function playingOrder(start: number, length: number, direction: string): number[] {
  const there = Array.from({ length }, (_, step) => start + step);
  if (direction.endsWith("reverse")) there.reverse();
  return direction.startsWith("pingpong") ? there.concat(there.slice(1, -1).reverse()) : there;
}
