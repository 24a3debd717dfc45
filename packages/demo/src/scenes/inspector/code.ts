// Writes the program that loads the sheet and tests the two frames as they stand on the stage.

import { type Inspection, type Piece, poseOf } from "./rules";
import type { Frame, Settings, Source } from "./specimen";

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

/** The options that load a source. */
function optionsOf({ atlas, pages, grid }: Source, { alphaThreshold, colorKey }: Settings): string {
  const images = pages.map(({ file }) => fileBeside(file.name));
  const lines = [
    ...(atlas ? [`atlas: ${fileBeside(atlas.name)}`] : []),
    `image: ${images.length === 1 ? images[0] : `[\n${images.map((each) => `    ${each},\n`).join("")}  ]`}`,
    ...Object.entries({ ...grid, alphaThreshold }).flatMap(([name, value]) =>
      value === 0 ? [] : [`${name}: ${value}`],
    ),
    ...(colorKey === undefined ? [] : [`colorKey: 0x${colorKey.toString(16).padStart(6, "0")}`]),
  ];
  return lines.map((line) => `  ${line},\n`).join("");
}

/** Finds a frame in its sheet: by name, if it is an atlas's and no earlier frame has that name too. */
function indexText({ specimen }: Inspection, { source, index, name }: Frame, sheet: string): string {
  const first = specimen.frames.find((other) => other.source === source && other.name === name);
  return source.atlas && first?.index === index ? `${sheet}.indexOf(${literal(name)})` : `${index}`;
}

function haveNameClash(a: Source, b: Source): boolean {
  return a.pages.some((page) => b.pages.some((other) => other !== page && other.file.name === page.file.name));
}

/** Defaults are left out. The rest keep every digit, since the last one can decide whether two frames touch. */
function poseText({ specimen }: Inspection, piece: Piece): string {
  const { originX, originY } = specimen.frames[piece.frame].region;
  const defaults: Record<string, number> = { rotation: 0, scale: 1, originX, originY };
  const fields = Object.entries(poseOf(piece))
    .filter(([name, value]) => value !== defaults[name])
    .map(([name, value]) => `${name}: ${name === "rotation" ? `(${piece.degrees} * Math.PI) / 180` : value}`);
  return `{ ${fields.join(", ")} }`;
}

export function codeOf(inspection: Inspection): string {
  const { specimen, pieces } = inspection;
  const frames = pieces.map(({ frame }) => specimen.frames[frame]);
  const [a, b] = frames.map(({ source }) => source);
  const names = a === b ? ["sheet"] : ["sheetA", "sheetB"];
  const placements = pieces.map((piece, index) => {
    const sheet = names[index] ?? names[0];
    const frame = indexText(inspection, frames[index], sheet);
    return `const ${"ab"[index]} = place(${sheet}.frames[${frame}], ${poseText(inspection, piece)});`;
  });
  return [
    'import { loadSheet } from "hitmask/assets";',
    'import { overlaps, place } from "hitmask/core";',
    "",
    ...(a !== b && haveNameClash(a, b)
      ? ["// Two pictures have the same name. Rename one, here and on the disk."]
      : []),
    ...names.map(
      (name, index) => `const ${name} = await loadSheet({\n${optionsOf(frames[index].source, specimen.settings)}});`,
    ),
    ...placements,
    "console.log(overlaps(a, b));",
    "",
  ].join("\n");
}
