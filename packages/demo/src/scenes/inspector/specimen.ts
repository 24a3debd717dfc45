// What the inspector shows: decoded pages, and the regions that a grid or some atlases cut from them.

import { type Grid, type Pixels, type Region, sheetFromGrid } from "hitmask/core";
import { formatCount } from "../../format";

export interface Page {
  name: string;
  pixels: Pixels;
}

/** An atlas's file, with the pages that it names and its checked regions, which count those pages from 0. */
export interface CutAtlas {
  name: string;
  pages: readonly Page[];
  regions: readonly Required<Region>[];
}

/** All that it takes to cut any frame at any threshold. */
export interface Specimen {
  pages: readonly Page[];
  regions: readonly Required<Region>[];
  cutBy: { atlases: readonly CutAtlas[] } | { grid: Required<Grid> };
}

/** A grid is cut in one call, so a mistyped size must not ask for a million frames. */
const MOST_CELLS = 100_000;

export function cutByGrid(page: Page, grid: Required<Grid>): Specimen {
  const { width, height } = page.pixels;
  const { frameWidth, frameHeight, spacing } = grid;
  if (Math.floor(width / (frameWidth + spacing)) * Math.floor(height / (frameHeight + spacing)) > MOST_CELLS) {
    const most = formatCount(MOST_CELLS);
    throw new RangeError(`A grid of ${frameWidth}×${frameHeight} gives over ${most} frames. Choose larger cells.`);
  }
  return { pages: [page], regions: sheetFromGrid(page.pixels, grid).regions, cutBy: { grid } };
}

/** The frames of each atlas follow those of the one before. */
export function joinAtlases(atlases: readonly CutAtlas[]): Specimen {
  const pages = atlases.flatMap((atlas) => atlas.pages);
  const regions = atlases.flatMap((atlas) =>
    atlas.regions.map((region) => ({ ...region, page: pages.indexOf(atlas.pages[region.page]) })),
  );
  return { pages, regions, cutBy: { atlases } };
}

/** The atlas that a frame of the joined ones comes from, and its index there. */
export function sourceOf(atlases: readonly CutAtlas[], frame: number): { atlas: CutAtlas; index: number } {
  let index = frame;
  let at = 0;
  while (index >= atlases[at].regions.length) index -= atlases[at++].regions.length;
  return { atlas: atlases[at], index };
}

/** Its files and how much they hold, in a line. */
export function describeSpecimen({ pages, regions, cutBy }: Specimen): string {
  const names = ("atlases" in cutBy ? cutBy.atlases : pages).map(({ name }) => name);
  const frames = regions.length === 1 ? "1 frame" : `${formatCount(regions.length)} frames`;
  return `${listOf(names)}: ${frames}${pages.length > 1 ? ` on ${pages.length} pages` : ""}`;
}

const MOST_LISTED = 5;

export function listOf(names: readonly string[]): string {
  const rest = names.length > MOST_LISTED ? ` and ${formatCount(names.length - MOST_LISTED)} more` : "";
  return names.slice(0, MOST_LISTED).join(", ") + rest;
}
