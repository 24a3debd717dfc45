// The chosen frame's mask at its angle and scale, as files to keep.

import { bounds, countPixels, type Mask, maskToText, outlines, place, rasterizeMask, toWorld } from "hitmask/core";
import { formatCount } from "../../format";
import { cssColor } from "../../shell/dom";
import { chosenFrame, type Inspection, poseOf } from "./rules";

/** A pixel takes a character, so this side gives a text of 16 MiB. */
const LONGEST_SIDE = 4096;
const LONGEST_FILE_STEM = 60;

const STYLE = `
  body { max-width: 720px; margin: 32px auto; padding: 0 16px; background: #12152b; color: #e4e9f9;
    font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
  p { color: #9aa4cc }
  svg, pre { box-sizing: border-box; width: 100%; padding: 16px; border-radius: 8px; background: #090b1a }
  svg { max-height: 60vh; fill: #4fd8c4 }
  pre { overflow: auto; font: 8px/0.65 ui-monospace, monospace }`;

/** A mask cropped to its solid pixels. x and y lead from the frame's centre to this mask's top left corner. */
export interface Export {
  mask: Mask;
  x: number;
  y: number;
}

export function exportOf({ specimen, pieces, chosen }: Inspection): Export {
  const piece = pieces[chosen];
  // With the frame's corner at (0, 0), an upright mask comes out pixel for pixel, wherever it was dragged.
  const placed = place(specimen.frames[piece.frame].mask, { ...poseOf(piece), x: 0, y: 0, originX: 0, originY: 0 });
  const { width, height } = bounds(placed);
  if (Math.max(width, height) > LONGEST_SIDE) {
    const size = `${Math.ceil(width)}×${Math.ceil(height)}`;
    throw new RangeError(`This mask would be ${size}, but an export is at most ${LONGEST_SIDE} a side. Scale it down.`);
  }
  const { mask, x, y } = rasterizeMask(placed);
  if (mask.width === 0) throw new RangeError("This mask has no solid pixel. Lower the threshold, or scale it up.");
  const centre = toWorld(placed, { x: placed.mask.width / 2, y: placed.mask.height / 2 });
  return { mask, x: Number((x - centre.x).toFixed(3)), y: Number((y - centre.y).toFixed(3)) };
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A name that any file system takes, without an extension. It holds the offset, for which rows of text have no place. */
export function fileStemOf({ specimen, pieces, chosen }: Inspection, { x, y }: Export): string {
  const { frame, degrees } = pieces[chosen];
  const name = specimen.frames[frame].name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, LONGEST_FILE_STEM);
  const stem = `mask-${name}-${Math.round(degrees + 360) % 360}deg`.replace(/-+/g, "-");
  return `${stem}_x${x}_y${y}`;
}

export function describeOffset({ x, y }: Export): string {
  return `Its top left corner lies at x = ${x}, y = ${y} from the frame's centre.`;
}

/** Rows that `maskFromText` reads back. */
export function exportText({ mask }: Export): string {
  return `${maskToText(mask)}\n`;
}

/** A page with no script, which fetches nothing. */
export function exportPage(exported: Export, inspection: Inspection): string {
  const { specimen, pieces, chosen } = inspection;
  const { alphaThreshold, colorKey } = specimen.settings;
  const { degrees, scale } = pieces[chosen];
  const frame = chosenFrame(inspection);
  const name = escapeHtml(frame.name);
  const { mask } = exported;
  const key = colorKey === undefined ? "" : ` and the colour is not ${cssColor(colorKey)}`;
  const path = outlines(mask).map((corners) => `M${corners.map(({ x, y }) => `${x},${y}`).join(" ")}Z`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name} · hitmask</title>
<link rel="icon" href="data:,">
<style>${STYLE}
</style>
<h1>${name}</h1>
<p>From <bdi>${escapeHtml(frame.source.pages[frame.region.page].file.name)}</bdi>, turned ${Number(degrees.toFixed(2))}° and scaled
${Number(scale.toFixed(2))}×, solid where alpha is above ${alphaThreshold}${key}.
It is ${mask.width}×${mask.height}, with ${formatCount(countPixels(mask))} solid pixels.
${describeOffset(exported)}</p>
<svg viewBox="0 0 ${mask.width} ${mask.height}" role="img" aria-label="The mask"><path d="${path.join("")}"/></svg>
<h2>As text</h2>
<pre tabindex="0">${maskToText(mask)}</pre>
</html>
`;
}
