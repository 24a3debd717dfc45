// Which frames of an export an Aseprite tag means. Positions start again with each sprite:
//
//   frames   bird 0   bird 1   frog 0   frog 1   frog 2
//   tags     fly: 0 to 1       sit: 0    hop: 1 to 2

import { countLeading } from "../sorted";
import { countAfresh, endOf, type Run, type Span, type Tag, tagOf } from "./aseprite-names";

/** A run, and for each of its frames the number by which tags know it. */
export interface Strip extends Run {
  counted: number[];
}

/** One strip for each layer. */
type Sprite = Strip[];

/** Strips that are searched for a tag's frames, which keeps the work in proportion to the file. */
const MOST_STRIPS = 256;

const contains = (outer: Span, inner: Span): boolean => inner.from >= outer.from && endOf(inner) <= endOf(outer);

/** For each tag, its frames; undefined where they cannot be told, or were not exported. */
export function spansOf(tags: readonly Tag[], strips: readonly Strip[]): Array<Span | undefined> {
  const named = strips.filter((strip, index) => holdsWholeTag(strip, [strips[index - 1], strips[index + 1]]));
  // Reversed, so that the first layer wins.
  const byName = new Map(named.map((strip) => [strip.tag, strip] as const).reverse());
  const byPosition = placeByPosition(tags, strips);
  const frameCount = endOf(strips[strips.length - 1]);
  return tags.map((tag, index) => {
    const span = byName.get(tag) ?? byPosition.at(index);
    return span && endOf(span) <= frameCount ? span : undefined;
  });
}

/** A strip that is shorter than its tag has lost its empty frames, unless a tag within that tag has named them. */
function holdsWholeTag(strip: Strip, neighbours: Array<Strip | undefined>): boolean {
  const tag = tagOf(strip);
  if (!tag) return false;
  const overlaps = (other?: Tag): boolean => other !== undefined && other.from < endOf(tag) && tag.from < endOf(other);
  return strip.isSplit || strip.length === tag.length || !neighbours.some((neighbour) => overlaps(neighbour?.tag));
}

function placeByPosition(tags: readonly Tag[], strips: readonly Strip[]): ReadonlyArray<Span | undefined> {
  const sprites: Sprite[] = [];
  strips.forEach((strip, index) => {
    if (strip.title !== strips[index - 1]?.title) sprites.push([]);
    sprites[sprites.length - 1].push(strip);
  });
  if (sprites.length === 1) return tags.map((tag) => findIn(sprites[0], tag));

  // Where frames are named after tags, positions hold only if no such frame has moved.
  const named = strips.filter(tagOf);
  if (!named.every((strip) => !strip.isSplit && contains(strip.tag as Tag, strip))) return [];
  return named.length === strips.length ? tags : placeInSprites(tags, sprites);
}

/** A tag's frames in the first layer that has any. A strip of another tag serves only the tags within that one. */
function findIn(sprite: Sprite, tag: Tag): Span | undefined {
  for (const strip of sprite.slice(0, MOST_STRIPS)) {
    const before = countLeading(strip.counted, (number) => number < tag.from);
    const length = countLeading(strip.counted, (number) => number < endOf(tag)) - before;
    if (length > 0 && contains(tagOf(strip) ?? tag, tag)) return { from: strip.from + before, length };
  }
  return undefined;
}

/** An empty list when it cannot be told which sprite each tag belongs to. */
function placeInSprites(tags: readonly Tag[], sprites: readonly Sprite[]): ReadonlyArray<Span | undefined> {
  const lengths = sprites.map((sprite) =>
    sprite.reduce((most, { counted }) => Math.max(most, counted[counted.length - 1] + 1), 0),
  );
  // One sprite's tags come in the order of their first frames, so a step back surely begins the next sprite's.
  // A second tag at frame 0 may do so.
  const stepsBack = tags.map(({ from }, index) => index > 0 && from < tags[index - 1].from);
  const steps = stepsBack.filter(Boolean).length;
  const isSure = steps === sprites.length - 1;
  let last = -1;
  const owners = tags.map(({ from }, at) => (at === 0 || stepsBack[at] || (from === 0 && !isSure) ? ++last : last));
  if (isSure || (last === sprites.length - 1 && tags.every((tag, at) => endOf(tag) <= lengths[owners[at]]))) {
    return tags.map((tag, at) => findIn(sprites[owners[at]], tag));
  }
  if (steps > 0) return [];
  if (!countAfresh(sprites.map(([first]) => first))) return tags;

  // Some sprites have no tags. One alone may be long enough to own them.
  const needed = tags.reduce((most, tag) => Math.max(most, endOf(tag)), 0);
  const candidates = sprites.filter((_, index) => lengths[index] >= needed);
  return last === 0 && candidates.length === 1 ? tags.map((tag) => findIn(candidates[0], tag)) : [];
}
