// Writes the program that loads the sheet and tests the two frames as they stand on the stage.

import { type Inspection, type Piece, poseOf } from "./rules";
import { sourceOf } from "./specimen";

/** What a URL would misread, and what a string literal would have to escape. */
const AWKWARD = /[%#?\\"<\p{Cc}\u2028\u2029]| $/gu;

/** A string literal that is also safe inside a page's script element. */
function literal(text: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[<\u2028\u2029]/g, escaped);
}

/** A bundler looks for the file by the very letters of the literal, so only what must be is escaped. */
function fileBeside(name: string): string {
  const escaped = name.replace(AWKWARD, encodeURIComponent);
  const warning = escaped === name ? "" : " /* A bundler will not find this name: rename the file. */";
  return `new URL("./${escaped}", import.meta.url)${warning}`;
}

/** The options that load a frame's sheet, and its index there: by name, unless an earlier frame has that name too. */
function sheetOf(
  { specimen, threshold, colorKey }: Inspection,
  frame: number,
): { options: string; key: string | number } {
  const { cutBy } = specimen;
  const source = "atlases" in cutBy ? sourceOf(cutBy.atlases, frame) : undefined;
  const images = (source?.atlas ?? specimen).pages.map(({ name }) => fileBeside(name));
  const numbers = { ...("grid" in cutBy ? cutBy.grid : {}), alphaThreshold: threshold };
  const lines = [
    ...(source ? [`atlas: ${fileBeside(source.atlas.name)}`] : []),
    `image: ${images.length === 1 ? images[0] : `[\n${images.map((each) => `    ${each},\n`).join("")}  ]`}`,
    ...Object.entries(numbers).flatMap(([name, value]) => (value === 0 ? [] : [`${name}: ${value}`])),
    ...(colorKey === undefined ? [] : [`colorKey: 0x${colorKey.toString(16).padStart(6, "0")}`]),
  ];
  const { name } = specimen.regions[frame];
  const isFoundByName = source && source.atlas.regions.findIndex((region) => region.name === name) === source.index;
  return {
    options: lines.map((line) => `  ${line},\n`).join(""),
    key: isFoundByName ? name : (source?.index ?? frame),
  };
}

/** Defaults are left out. The rest keep every digit, since the last one can decide whether two frames touch. */
function poseText({ specimen }: Inspection, piece: Piece): string {
  const { originX, originY } = specimen.regions[piece.frame];
  const defaults: Record<string, number> = { rotation: 0, scale: 1, originX, originY };
  const fields = Object.entries(poseOf(piece))
    .filter(([name, value]) => value !== defaults[name])
    .map(([name, value]) => `${name}: ${name === "rotation" ? `(${piece.degrees} * Math.PI) / 180` : value}`);
  return `{ ${fields.join(", ")} }`;
}

export function codeOf(inspection: Inspection): string {
  const sheets = inspection.pieces.map(({ frame }) => sheetOf(inspection, frame));
  const names = sheets[0].options === sheets[1].options ? ["sheet"] : ["sheetA", "sheetB"];
  const placements = inspection.pieces.map((piece, index) => {
    const sheet = names[index] ?? names[0];
    const { key } = sheets[index];
    const frame = typeof key === "string" ? `${sheet}.indexOf(${literal(key)})` : key;
    return `const ${"ab"[index]} = place(${sheet}.frames[${frame}], ${poseText(inspection, piece)});`;
  });
  return [
    'import { loadSheet } from "hitmask/assets";',
    'import { overlaps, place } from "hitmask/core";',
    "",
    ...names.map((name, index) => `const ${name} = await loadSheet({\n${sheets[index].options}});`),
    ...placements,
    "console.log(overlaps(a, b));",
    "",
  ].join("\n");
}
