// Turns the files that a user chose into decoded pages and checked regions, and tells how far it has come.

import { type Atlas, loadImage, parseAtlas } from "hitmask/assets";
import { type Grid, type Pixels, type Region, sheetFromGrid, sheetFromRegions } from "hitmask/core";
import { formatCount } from "../../format";

export interface Page {
  name: string;
  pixels: Pixels;
}

/** All that it takes to cut any frame at any threshold. */
export interface Specimen {
  pages: readonly Page[];
  regions: readonly Required<Region>[];
  /** What gave the regions: an atlas's file, by name, or a grid. */
  cutBy: { atlas: string } | { grid: Required<Grid> };
}

/** Awaited before each piece of work, so that the page can show it. It may throw to stop the load. */
export type Report = (task: string, fractionDone: number) => Promise<void>;

const IMAGE_NAME = /\.(png|jpe?g|webp|gif|avif|bmp)$/i;
const FRAMES_PER_REPORT = 1000;
/** A grid is cut in one call, so a mistyped size must not ask for a million frames. */
const MOST_CELLS = 100_000;

const isImage = (file: File): boolean => file.type.startsWith("image/") || IMAGE_NAME.test(file.name);
const namesOf = (files: readonly File[]): string => files.map(({ name }) => name).join(", ");
const plainName = (path: string): string => (path.split(/[\\/]/).at(-1) ?? path).toLowerCase();

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Puts the file's name before any error. */
async function inFile<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${name}: ${messageOf(cause)}`, { cause });
  }
}

export function cutByGrid(page: Page, grid: Required<Grid>): Specimen {
  const { width, height } = page.pixels;
  const { frameWidth, frameHeight, spacing } = grid;
  if (Math.floor(width / (frameWidth + spacing)) * Math.floor(height / (frameHeight + spacing)) > MOST_CELLS) {
    const most = formatCount(MOST_CELLS);
    throw new RangeError(`A grid of ${frameWidth}×${frameHeight} gives over ${most} frames. Choose larger cells.`);
  }
  return { pages: [page], regions: sheetFromGrid(page.pixels, grid).regions, cutBy: { grid } };
}

async function loadLoneImage(images: readonly File[], report: Report): Promise<Specimen> {
  if (images.length !== 1) {
    throw new Error(`Choose one image, or an atlas with its images. These came without an atlas: ${namesOf(images)}.`);
  }
  const [file] = images;
  await report(`Decoding ${file.name}`, 0.1);
  const pixels = await loadImage(file);
  await report(`Cutting ${file.name}`, 0.7);
  const wholeImage = { frameWidth: pixels.width, frameHeight: pixels.height, margin: 0, spacing: 0 };
  return cutByGrid({ name: file.name, pixels }, wholeImage);
}

/** For each page of the atlas, a chosen file or a page that is already open. */
function matchPages(
  atlas: Atlas,
  atlasName: string,
  images: readonly File[],
  open: readonly Page[],
): Array<File | Page> {
  const hasOnePage = atlas.images.length === 1;
  if (hasOnePage && images.length === 1) return [...images];
  const named = (wanted: string): File | Page | undefined =>
    [...images, ...open].find(({ name }) => plainName(name) === plainName(wanted));
  // The name in a descriptor often no longer holds, and its image is then called after it.
  const namesake = hasOnePage ? named(atlasName.replace(/\.[^.]*$/, ".png")) : undefined;
  return atlas.images.map((wanted) => {
    const found = named(wanted) ?? namesake;
    if (!found) throw new Error(`Its image ${wanted || "(unnamed)"} is missing. Choose it together with the atlas.`);
    return found;
  });
}

async function loadAtlas(
  file: File,
  images: readonly File[],
  open: readonly Page[],
  report: Report,
): Promise<Specimen> {
  await report(`Reading ${file.name}`, 0);
  const atlas = parseAtlas(new Uint8Array(await file.arrayBuffer()));

  const pages: Page[] = [];
  for (const source of matchPages(atlas, file.name, images, open)) {
    await report(`Decoding ${source.name}`, 0.1 + (0.5 * pages.length) / atlas.images.length);
    pages.push("pixels" in source ? source : { name: source.name, pixels: await loadImage(source) });
  }

  // Cutting each frame once finds a bad one now, while the old sheet can still stay.
  const pixels = pages.map((page) => page.pixels);
  const total = atlas.regions.length;
  const regions: Required<Region>[] = [];
  for (let done = 0; done < total; done += FRAMES_PER_REPORT) {
    await report(`Cutting frame ${done + 1} of ${total}`, 0.6 + (0.4 * done) / total);
    regions.push(...sheetFromRegions(pixels, atlas.regions.slice(done, done + FRAMES_PER_REPORT)).regions);
  }
  return { pages, regions, cutBy: { atlas: file.name } };
}

/** One image, or an atlas and its images in any order. An atlas may also name pages that are already `open`. */
export async function loadFiles(files: readonly File[], open: readonly Page[], report: Report): Promise<Specimen> {
  const images = files.filter(isImage);
  const atlases = files.filter((file) => !isImage(file));
  if (atlases.length === 0) return loadLoneImage(images, report);
  if (atlases.length > 1) throw new Error(`Choose one atlas at a time. These are not images: ${namesOf(atlases)}.`);
  return inFile(atlases[0].name, () => loadAtlas(atlases[0], images, open, report));
}
