// Starling's and Sparrow's XML. Frames whose names differ only in their last digits are one
// animation, and share a pivot: Adobe Animate writes it on the first of them alone.

import { show } from "../errors";
import { Fields } from "../text/fields";
import { childrenOf, type XmlElement } from "../text/xml";
import { animationsOfSteps, type Frame, type ParsedAtlas, type Step, setPivot, splitDigits } from "./atlas";

export function parseStarling(root: XmlElement): ParsedAtlas {
  const entries = childrenOf(root, "SubTexture").map(({ attributes }, index) => {
    // Animate's "Sparrow v1" writes w and h.
    const { w: width, h: height } = attributes;
    return new Fields({ name: index, width, height, ...attributes }, `Frame ${show(attributes.name ?? index)}`);
  });
  if (entries.length === 0 && childrenOf(root, "sprite").length > 0) {
    throw new Error("This is TexturePacker's generic XML, which is not supported. Export as JSON, or for Starling.");
  }
  // A blank frame may have no size, but if frames have places and none has a size, the file spells it in another way.
  const placed = entries.find((entry) => entry.has("x"));
  for (const side of ["width", "height"]) {
    if (!entries.some((entry) => entry.has(side))) placed?.refuse(side, "a number");
  }
  const regions = entries.map(readFrame);
  const names = regions.map(({ name }) => splitDigits(name));

  const pivots = entries.flatMap((entry, index) => (hasPivot(entry) ? [[names[index].stem, entry] as const] : []));
  // Each stem starts with its first pivot, and takes a later one from where that is written.
  const pivotByStem = new Map(pivots.reverse());
  const steps: Step[] = [];
  names.forEach(({ stem, digits }, frame) => {
    if (hasPivot(entries[frame])) pivotByStem.set(stem, entries[frame]);
    const pivot = pivotByStem.get(stem);
    if (pivot) setPivot(regions[frame], pivot.number("pivotX", 0), pivot.number("pivotY", 0));
    if (stem !== "" && digits !== "") steps.push({ animation: stem, order: Number(digits), frame });
  });
  return { images: [root.attributes.imagePath ?? ""], regions, animations: animationsOfSteps(steps) };
}

function hasPivot(entry: Fields): boolean {
  return entry.has("pivotX") || entry.has("pivotY");
}

function readFrame(entry: Fields): Frame {
  const width = entry.size("width", 0);
  const height = entry.size("height", 0);
  const isTurned = entry.flag("rotated");
  const frame: Frame = {
    name: entry.text("name"),
    page: 0,
    x: entry.size("x", 0),
    y: entry.size("y", 0),
    width,
    height,
    turn: isTurned ? 90 : 0,
    offsetX: 0,
    offsetY: 0,
    fullWidth: isTurned ? height : width,
    fullHeight: isTurned ? width : height,
  };

  const fullWidth = entry.whole("frameWidth", 0);
  const fullHeight = entry.whole("frameHeight", 0);
  if (fullWidth <= 0 || fullHeight <= 0) return frame;
  return {
    ...frame,
    offsetX: 0 - entry.whole("frameX", 0),
    offsetY: 0 - entry.whole("frameY", 0),
    fullWidth,
    fullHeight,
  };
}
