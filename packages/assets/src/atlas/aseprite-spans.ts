// Which frames of an export an Aseprite tag means. A tag gives positions within its own sprite, whatever was
// exported, and an export of several sprites does not say where each one starts. So the frames' names have to tell:
//
//   frames   bird 0   bird 1   frog 0   frog 1   frog 2
//   tags     fly: 0 to 1       sit: 0    hop: 1 to 2

import { splitDigits } from "./atlas";

/** Frames in a row. */
export interface Span {
  from: number;
  length: number;
}

export interface Tag extends Span {
  name: string;
}

/** Frames whose names differ only in their number. */
interface Run extends Span {
  stem: string;
  digits: string;
}

/** Characters at the end of a frame's name in which a tag's name is looked for. */
const LONGEST_TAG = 256;

const endOf = ({ from, length }: Span): number => from + length;

/** For each tag, its frames; undefined where they cannot be told, or were not exported. */
export function spansOf(tags: readonly Tag[], names: readonly string[]): Array<Span | undefined> {
  const runs = runsOf(names);
  // Reversed, here and below, so that the first of two equal keys wins.
  const tagsByName = new Map(tags.map((tag) => [tag.name, tag] as const).reverse());
  const named = runs.flatMap((run) => {
    const tag = tagNamedBy(run, tagsByName);
    return tag && run.length <= tag.length ? [{ run, tag }] : [];
  });
  const byName = new Map(named.map(({ run, tag }) => [`${run.length} ${tag.name}`, run] as const).reverse());

  // An export that was split by tags has moved their frames, and then only names count.
  const areInPlace = named.every(({ run, tag }) => run.from >= tag.from && endOf(run) <= endOf(tag));
  const byPosition = !areInPlace ? [] : named.length === runs.length ? tags : placeInSprites(tags, runs, names);
  return tags.map(({ name, length }, index) => {
    const span = byName.get(`${length} ${name}`) ?? byPosition.at(index);
    return span && span.length > 0 && endOf(span) <= names.length ? span : undefined;
  });
}

function runsOf(names: readonly string[]): Run[] {
  const runs: Run[] = [];
  names.forEach((name, from) => {
    const parts = splitDigits(name.replace(/\.[a-z]+$/i, ""));
    const stem = parts.stem.replace(/[ _:#/-]$/, "");
    const last = runs.at(-1);
    if (last?.stem === stem) last.length++;
    else runs.push({ stem, digits: parts.digits, from, length: 1 });
  });
  return runs;
}

/** The tag whose name ends the run's, as in "walk", "hero #walk" and "hero_walk". The longest wins. */
function tagNamedBy({ stem }: Run, tags: ReadonlyMap<string, Tag>): Tag | undefined {
  for (let at = Math.max(stem.length - LONGEST_TAG, 0); at < stem.length; at++) {
    const tag = at === 0 || " _:#/-".includes(stem[at - 1]) ? tags.get(stem.slice(at)) : undefined;
    if (tag) return tag;
  }
  return undefined;
}

/** An empty list when it cannot be told which sprite each tag belongs to. */
function placeInSprites(tags: readonly Tag[], runs: readonly Run[], names: readonly string[]): readonly Span[] {
  // A sprite that is split into layers, "hero (Arms)" and "hero (Legs)", counts by its first.
  const titleOf = (index: number): string => runs[index].stem.split(" (", 1)[0];
  const sprites = runs.filter((_, index) => index === 0 || titleOf(index) !== titleOf(index - 1));
  const fits = (tag: Tag, sprite: Run): boolean => endOf(tag) <= sprite.length;
  const within = ({ from, length }: Tag, sprite: Run): Span => ({ from: sprite.from + from, length });
  if (runs.length === 1) return tags.every((tag) => fits(tag, runs[0])) ? tags : placeByNumber(tags, names);

  // One sprite's tags come in the order of their first frames, so a step back begins the next sprite's.
  const stepsBack = (index: number): boolean => index > 0 && tags[index].from < tags[index - 1].from;
  let last = -1;
  const owners = tags.map(({ from }, index) => (index === 0 || from === 0 || stepsBack(index) ? ++last : last));
  if (last + 1 === sprites.length && tags.every((tag, index) => fits(tag, sprites[owners[index]]))) {
    return tags.map((tag, index) => within(tag, sprites[owners[index]]));
  }
  if (sprites.length > 1 && tags.some((_, index) => stepsBack(index))) return [];
  const isCountedAfresh = sprites.filter(({ digits }) => /^0+$/.test(digits)).length > 1;
  if (!isCountedAfresh) return tags;

  // Some sprites have no tags. One alone may be long enough to own them.
  const longest = tags.reduce((p, q) => (endOf(q) > endOf(p) ? q : p));
  const candidates = sprites.filter((sprite) => fits(longest, sprite));
  return last === 0 && candidates.length === 1 ? tags.map((tag) => within(tag, candidates[0])) : [];
}

/** For one sprite with frames left out. Aseprite's own names, such as "hero 3.aseprite", say which are there. */
function placeByNumber(tags: readonly Tag[], names: readonly string[]): readonly Span[] {
  const numbers = names.map((name) => Number(/ (\d{1,9})\.ase(prite)?$/.exec(name)?.[1]));
  if (!numbers.every((number, index) => number > (numbers[index - 1] ?? -1))) return tags;
  const countBelow = (limit: number): number => {
    let low = 0;
    for (let high = numbers.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (numbers[middle] < limit) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return tags.map((tag) => ({ from: countBelow(tag.from), length: countBelow(endOf(tag)) - countBelow(tag.from) }));
}
