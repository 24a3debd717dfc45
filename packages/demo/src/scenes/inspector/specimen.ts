// What the inspector shows: the frames of some sources, each of which is one call of `loadSheet`.

import { loadSheet } from "hitmask/assets";
import type { Grid, Mask, Pixels, Region, Sheet } from "hitmask/core";
import { formatCount } from "../../format";
import { baseName } from "./paths";

/** A file's name is its path, if it came in a folder. */
export interface Opened {
  file: File;
  /** Files that were opened together have the same number, and later ones a higher. */
  batch: number;
}

export interface Picture extends Opened {
  pixels: Pixels;
  /** How it is cut when no atlas takes it. Without one, it is a single frame. */
  grid?: Required<Grid>;
}

/** An atlas with its pages, or one picture. */
export interface Source {
  name: string;
  atlas?: File;
  pages: readonly Picture[];
  grid?: Required<Grid>;
}

export interface Settings {
  alphaThreshold: number;
  /** A colour that counts as empty, 0xRRGGBB. */
  colorKey?: number;
}

export interface Frame {
  source: Source;
  /** Its place in the source's sheet. */
  index: number;
  name: string;
  region: Required<Region>;
  mask: Mask;
}

export interface Specimen {
  sources: readonly Source[];
  settings: Settings;
  /** Those of each source follow those of the one before. */
  frames: readonly Frame[];
}

/** A grid is cut in one call, so a mistyped size must not ask for a million frames. */
const MOST_CELLS = 100_000;
const MOST_LISTED = 3;

const latest = new WeakMap<Source, { settings: Settings; sheet: Sheet }>();

/** Why this grid cannot cut the picture, if it cannot. */
export function faultOfGrid({ file, pixels: { width, height } }: Picture, grid: Required<Grid>): string | undefined {
  const { frameWidth, frameHeight, margin, spacing } = grid;
  const cellsIn = (side: number, cell: number): number => Math.floor((side - margin + spacing) / (cell + spacing));
  const [columns, rows] = [cellsIn(width, frameWidth), cellsIn(height, frameHeight)];
  const start = `${file.name} is ${width}×${height}, which holds`;
  const cells = `${frameWidth}×${frameHeight}${margin > 0 ? ` after a margin of ${margin}` : ""}`;
  if (columns < 1 || rows < 1) return `${start} no cell of ${cells}.`;
  if (columns * rows > MOST_CELLS) return `${start} over ${formatCount(MOST_CELLS)} cells of ${cells}.`;
  return spacing > Math.max(width, height) ? `${start} no spacing of ${spacing}.` : undefined;
}

/** The call that the copied code makes. */
export async function cutSource(source: Source, settings: Settings): Promise<Frame[]> {
  const { name, atlas, pages, grid } = source;
  // Decoded pixels have every alpha exactly, but a key needs the colours of translucent ones too, which only the file has.
  const image = pages.map(({ file, pixels }) => (settings.colorKey === undefined ? pixels : file));
  const known = latest.get(source);
  const sheet =
    known?.settings === settings
      ? known.sheet
      : await loadSheet(atlas ? { atlas, image, ...settings } : { image: image[0], ...grid, ...settings });
  latest.set(source, { settings, sheet });
  return sheet.regions.map((region, index) => ({
    source,
    index,
    name: atlas || grid ? region.name : baseName(name),
    region,
    mask: sheet.frames[index],
  }));
}

/** Its files and how much they hold, in a line. */
export function describeSpecimen({ sources, frames }: Specimen): string {
  const [{ name, pages }, ...others] = sources;
  const count = frames.length === 1 ? "1 frame" : `${formatCount(frames.length)} frames`;
  if (others.length > 0) return `${baseName(name)} and ${formatCount(others.length)} more: ${count}`;
  return `${name}: ${count}${pages.length > 1 ? ` on ${pages.length} pages` : ""}`;
}

export function listOf(names: readonly string[]): string {
  const rest = names.length > MOST_LISTED ? ` and ${formatCount(names.length - MOST_LISTED)} more` : "";
  return names.slice(0, MOST_LISTED).join(", ") + rest;
}
