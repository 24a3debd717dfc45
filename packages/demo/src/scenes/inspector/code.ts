// Writes the program that loads the sheet and tests the two frames as they stand on the stage.

import type { Specimen } from "./load";
import { type Inspection, type Piece, poseOf } from "./rules";

/** A string literal that is also safe inside a page's script element. */
function literal(text: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[<\u2028\u2029]/g, escaped);
}

/** A bare name would be a path in Node but a URL in a browser, where `#`, `?` and `%` mean something else. */
function fileBeside(name: string): string {
  return `new URL(${literal(`./${encodeURIComponent(name)}`)}, import.meta.url)`;
}

function loadOptions({ specimen: { pages, cutBy }, threshold }: Inspection): string[] {
  const images = pages.map(({ name }) => fileBeside(name));
  const image = images.length === 1 ? images[0] : `[\n${images.map((each) => `    ${each},\n`).join("")}  ]`;
  const numbers = { ...("grid" in cutBy ? cutBy.grid : {}), alphaThreshold: threshold };
  return [
    ...("atlas" in cutBy ? [`atlas: ${fileBeside(cutBy.atlas)}`] : []),
    `image: ${image}`,
    ...Object.entries(numbers).flatMap(([name, value]) => (value === 0 ? [] : [`${name}: ${value}`])),
  ];
}

/** By name, unless the frame is a grid's cell or an earlier frame has the same name. */
function frameIndex({ regions, cutBy }: Specimen, frame: number): string {
  const { name } = regions[frame];
  const isFoundByName = "atlas" in cutBy && regions.findIndex((region) => region.name === name) === frame;
  return isFoundByName ? `sheet.indexOf(${literal(name)})` : `${frame}`;
}

/** Values that are the defaults are left out. */
function placement(specimen: Specimen, piece: Piece): string {
  const { originX, originY } = specimen.regions[piece.frame];
  const defaults: Record<string, number> = { rotation: 0, scale: 1, originX, originY };
  const fields = Object.entries(poseOf(piece))
    .filter(([name, value]) => value !== defaults[name])
    .map(([name, value]) => `${name}: ${Number(value.toFixed(4))}`);
  return `place(sheet.frames[${frameIndex(specimen, piece.frame)}], { ${fields.join(", ")} })`;
}

export function codeOf(inspection: Inspection): string {
  const [a, b] = inspection.pieces.map((piece) => placement(inspection.specimen, piece));
  return [
    'import { loadSheet } from "hitmask/assets";',
    'import { overlaps, place } from "hitmask/core";',
    "",
    "const sheet = await loadSheet({",
    ...loadOptions(inspection).map((option) => `  ${option},`),
    "});",
    `const a = ${a};`,
    `const b = ${b};`,
    "console.log(overlaps(a, b));",
    "",
  ].join("\n");
}
