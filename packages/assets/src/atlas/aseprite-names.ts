// Tags and slices count a sprite's own frames, whatever was exported, and an export does not say which frames it left
// out or where each sprite starts. Only the frames' names tell. By default they have these parts, each where needed:
//
//   hero (Arm) #run 3.aseprite
//   title layer tag  number, counted within the tag if there is one

import { splitDigits } from "./atlas";

/** Frames in a row. */
export interface Span {
  from: number;
  length: number;
}

export interface Tag extends Span {
  name: string;
}

/** Frames of the export whose names differ only in a number that never falls. */
export interface Run extends Span {
  /** The name before the number. */
  stem: string;
  /** The stem before any layer or tag: the sprite's name. */
  title: string;
  /** The tag whose name ends the stem, as in "walk", "hero #walk" and "hero_walk". */
  tag: Tag | undefined;
  /** Whether the tag follows a "#", as it does in an export of one tag or one that is split by tags. */
  isSplit: boolean;
  /** Whether the names have the default form, with Aseprite's own extension. */
  isDefault: boolean;
  /** Each frame's number as written, or NaN. */
  numbers: number[];
}

/** Characters at the end of a frame's name in which a tag's name is looked for. */
const LONGEST_TAG = 256;

export const endOf = ({ from, length }: Span): number => from + length;

export function runsOf(names: readonly string[], tags: readonly Tag[]): Run[] {
  // Reversed, so that the first of two equal names wins.
  const tagsByName = new Map(tags.map((tag) => [tag.name, tag] as const).reverse());
  const runs: Run[] = [];
  names.forEach((name, from) => {
    const bare = name.replace(/\.[a-z]+$/i, "");
    const last = runs.at(-1);
    const { stem, number } = splitName(bare, last, tagsByName);
    if (last?.stem === stem && !(number < last.numbers[last.length - 1])) {
      last.length = last.numbers.push(number);
      return;
    }
    const tag = tagEnding(stem, tagsByName);
    const isSplit = tag !== undefined && stem.endsWith(` #${tag.name}`);
    const title = (isSplit ? stem.slice(0, -tag.name.length - 2) : stem).split(" (", 1)[0];
    const isDefault = /\.ase(prite)?$/i.test(name);
    runs.push({ from, length: 1, stem, title, tag, isSplit, isDefault, numbers: [number] });
  });
  const isOneFrame = names.length === 1 && tags.length > 0 && tags.every((tag) => endOf(tag) === 1);
  return runs.map((run) =>
    run.isDefault && (isOneFrame || names[run.from][run.stem.length] !== " ") ? unnumbered(run) : run,
  );
}

/** Digits that are not Aseprite's own number end a title, as in "rock2", or come from a custom format. */
function unnumbered(run: Run): Run {
  return run.length === 1 ? { ...run, numbers: [Number.NaN] } : { ...run, isDefault: Number.isNaN(run.numbers[0]) };
}

/** A tag of one frame gets no number, so the digits in "hero #hit 2" may be the end of the tag's own name. */
function splitName(name: string, last: Run | undefined, tags: Map<string, Tag>): { stem: string; number: number } {
  const parts = splitDigits(name);
  const stem = parts.stem.replace(/[ _:#/-]$/, "");
  const number = parts.digits === "" ? Number.NaN : Number(parts.digits);
  const goesOn = last?.stem === stem && number > last.numbers[last.length - 1] && number < (last.tag?.length ?? 0);
  const whole = goesOn ? undefined : tagEnding(name, tags);
  return whole?.length === 1 && name.endsWith(` #${whole.name}`)
    ? { stem: name, number: Number.NaN }
    : { stem, number };
}

/** The longest wins. */
function tagEnding(stem: string, tags: Map<string, Tag>): Tag | undefined {
  for (let at = Math.max(stem.length - LONGEST_TAG, 0); at < stem.length; at++) {
    const tag = at === 0 || " _:#/-".includes(stem[at - 1]) ? tags.get(stem.slice(at)) : undefined;
    if (tag) return tag;
  }
  return undefined;
}

/** The tag that a run's frames belong to. A sprite may merely be named like one of its tags. */
export function tagOf({ tag, isSplit, isDefault, length, stem, title }: Run): Tag | undefined {
  const isTitle = isDefault && stem === title && length !== tag?.length;
  return isSplit || (tag && length <= tag.length && !isTitle) ? tag : undefined;
}

/** Whether the runs are several sprites or layers, and not the parts of one row that a custom format has named. */
export function countAfresh(runs: readonly Run[]): boolean {
  const plain = runs.filter((run) => !tagOf(run));
  return plain.every(({ isDefault }) => isDefault) || plain.filter(({ numbers }) => numbers[0] === 0).length > 1;
}

/** For each frame of the export, its number in its own sprite. Where the names do not tell, that is its position. */
export function ownNumbers(runs: readonly Run[]): number[] {
  // A custom format may count from any number, so its numbers are trusted only once a 0 is seen.
  const startsAtZero = runs.some(({ numbers }) => numbers[0] === 0);
  const isAfresh = runs.every(({ title }) => title === runs[0].title) || countAfresh(runs);
  const areWithinTags = runs.every((run) => !run.numbers.some((number) => number >= (tagOf(run)?.length ?? Infinity)));
  return runs.flatMap((run) => {
    const tag = tagOf(run);
    const isTrusted = run.isDefault || run.isSplit || startsAtZero;
    return run.numbers.map((number, at) => {
      const isKnown = isTrusted && !Number.isNaN(number);
      if (!tag) return !isAfresh ? run.from + at : isKnown ? number : run.isDefault ? 0 : at;
      if (isKnown && areWithinTags) return tag.from + number;
      return isKnown && number >= tag.from && number < endOf(tag) ? number : tag.from + Math.min(at, tag.length - 1);
    });
  });
}
