// The text atlases of libGDX and Spine: a name on a line of its own, then lines of `key: values`.
// A section with a place is a region, and one without is a page. Going by that, and not by the blank
// line before a page, keeps a file readable after an editor has added or dropped blank lines.

import { show } from "../errors";
import { Fields } from "../text/fields";
import { animationsOfSteps, type Frame, type ParsedAtlas, type Step } from "./atlas";

/** The numbers that each key of a region holds. `bounds` and `offsets` are the newer spelling of the first four. */
const NUMBERS = new Map([
  ["xy", ["x", "y"]],
  ["size", ["width", "height"]],
  ["offset", ["left", "bottom"]],
  ["orig", ["fullWidth", "fullHeight"]],
  ["bounds", ["x", "y", "width", "height"]],
  ["offsets", ["left", "bottom", "fullWidth", "fullHeight"]],
]);
const PAGE_KEYS = ["format", "filter", "repeat", "pma"];
const REGION_KEYS = ["xy", "bounds", "offset", "orig", "offsets", "rotate", "index"];

/** The format turns frames anticlockwise, and a region's turn is clockwise. */
const TURNS = new Map<string, Frame["turn"]>([
  ["false", 0],
  ["0", 0],
  ["true", 270],
  ["90", 270],
  ["180", 180],
  ["270", 90],
]);

interface Section {
  name: string;
  line: number;
  followsBlank: boolean;
  values: Map<string, string>;
}

export function isLibgdx(text: string): boolean {
  return /^[ \t]*(size|xy|bounds)[ \t]*:/m.test(text);
}

export function parseLibgdx(text: string): ParsedAtlas {
  const images: string[] = [];
  const regions: Frame[] = [];
  const steps: Step[] = [];
  for (const section of sectionsOf(text)) {
    if (isPage(section)) {
      images.push(section.name);
      continue;
    }
    const entry = fieldsOf(section);
    if (images.length === 0) throw new Error(`${entry.label} comes before the name of any image.`);
    const order = entry.whole("index", -1);
    if (order >= 0) steps.push({ animation: section.name, order, frame: regions.length });
    regions.push(readFrame(order >= 0 ? `${section.name}_${order}` : section.name, entry, images.length - 1));
  }
  return { images, regions, animations: animationsOfSteps(steps) };
}

function sectionsOf(text: string): Section[] {
  const sections: Section[] = [];
  const lines = text.split(/\r\n?|\n/).map((line) => line.replaceAll("\0", "").replaceAll("\x1a", "").trim());
  lines.forEach((line, index) => {
    if (line === "") return;
    const colon = line.indexOf(":");
    const isWindowsPath = /^[a-z]:[\\/]/i.test(line);
    if (colon < 0 || isWindowsPath) {
      sections.push({ name: line, line: index + 1, followsBlank: !lines[index - 1], values: new Map() });
      return;
    }
    const key = line.slice(0, colon).trim();
    const values = sections.at(-1)?.values;
    if (values?.has(key) && NUMBERS.has(key)) {
      throw new Error(`Line ${index + 1} gives ${key} a second time. A name before it is missing, or has a colon.`);
    }
    values?.set(key, line.slice(colon + 1).trim());
  });
  return sections;
}

function isPage({ values, followsBlank }: Section): boolean {
  if (REGION_KEYS.some((key) => values.has(key))) return false;
  return followsBlank || PAGE_KEYS.some((key) => values.has(key));
}

function fieldsOf({ name, line, values }: Section): Fields {
  const label = `Frame ${show(name)} on line ${line}`;
  const fields: Record<string, string | undefined> = { rotate: values.get("rotate"), index: values.get("index") };
  for (const [key, names] of NUMBERS) {
    const numbers = values.get(key)?.split(",");
    if (!numbers) continue;
    if (numbers.length !== names.length) {
      throw new Error(`${label}: ${key} is ${show(values.get(key))}, but must be ${names.length} numbers.`);
    }
    for (const [at, field] of names.entries()) fields[field] = numbers[at];
  }
  return new Fields(fields, label);
}

function readFrame(name: string, entry: Fields, page: number): Frame {
  const x = entry.size("x");
  const y = entry.size("y");
  const width = entry.size("width");
  const height = entry.size("height");
  const turn = TURNS.get(entry.text("rotate", "false").toLowerCase());
  if (turn === undefined) entry.refuse("rotate", "true, false, 0, 90, 180 or 270");
  const isSideways = turn % 180 !== 0;
  const fullHeight = entry.size("fullHeight", 0) || height;
  return {
    name,
    page,
    x,
    y,
    width: isSideways ? height : width,
    height: isSideways ? width : height,
    turn,
    offsetX: entry.whole("left", 0),
    offsetY: fullHeight - entry.whole("bottom", 0) - height,
    fullWidth: entry.size("fullWidth", 0) || width,
    fullHeight,
  };
}
