import { type Grid, type MaskOptions, type Pixels, type Sheet, sheetFromGrid, sheetFromRegions } from "hitmask/core";
import type { Atlas } from "./atlas/atlas";
import { readAtlas } from "./atlas/parse";
import { complaint, inFile, showSome } from "./errors";
import { mapFewAtOnce } from "./files/few-at-once";
import { isSource, nameOf, readSource, type Source } from "./files/source";
import { ImageFinder } from "./image/finder";
import { type ImageSource, readImage } from "./image/load";
import { maskOptionsOf } from "./options";

const EXPECTED = "an object with an atlas, an image or both";

/**
 * Loads a sprite sheet as one mask for each frame.
 *
 * With `atlas` (a file, or its parsed JSON), the frames are those that it describes. Its images are looked up beside
 * it, unless `image` gives one for each page. `slice` names the Aseprite slice whose pivot is the origin.
 *
 * With `image` alone, the frames are the cells of a grid, and a frame size that is left out reaches to the image's edge.
 */
export async function loadSheet(
  options: MaskOptions &
    (
      | { atlas: Source | object; image?: ImageSource | readonly ImageSource[]; slice?: string }
      | ({ image: ImageSource } & Partial<Grid>)
    ),
): Promise<Sheet> {
  const maskOptions = maskOptionsOf(options, EXPECTED);
  const { atlas, image, slice, ...grid }: { atlas?: Source | object; image?: unknown; slice?: string } & Partial<Grid> =
    options;
  if (slice !== undefined && (typeof slice !== "string" || atlas === undefined)) {
    throw new TypeError(complaint("slice", slice, "the name of a slice in an Aseprite atlas"));
  }
  if (atlas === undefined) {
    if (image === undefined) throw new TypeError(complaint("options", options, EXPECTED));
    return loadGrid(image, grid, maskOptions);
  }
  if (grid.frameWidth !== undefined || grid.frameHeight !== undefined) {
    throw new TypeError(
      "An atlas gives each frame its own size. Leave out either atlas or frameWidth and frameHeight.",
    );
  }
  return loadAtlas(atlas, image, { ...maskOptions, slice });
}

async function loadGrid(source: unknown, grid: Partial<Grid>, options: MaskOptions): Promise<Sheet> {
  const image = await readImage(source, options);
  const { margin = 0, spacing, frameWidth = image.width - margin, frameHeight = image.height - margin } = grid;
  const cut = (): Sheet => sheetFromGrid(image, { ...options, frameWidth, frameHeight, margin, spacing });
  return inFile(nameOf(source, "The image"), cut);
}

function loadAtlas(source: Source | object, image: unknown, options: MaskOptions & { slice?: string }): Promise<Sheet> {
  return inFile(nameOf(source, "The atlas"), async () => {
    const file = isSource(source) ? await readSource(source) : undefined;
    const atlas = readAtlas(file?.bytes ?? source, options.slice);
    const pages = await (image === undefined ? findPages(atlas, file?.url, options) : readPages(atlas, image, options));
    return sheetFromRegions(pages, atlas.regions, { ...options, animations: atlas.animations });
  });
}

function findPages({ images }: Atlas, beside: URL | undefined, options: MaskOptions): Promise<Pixels[]> {
  const finder = new ImageFinder();
  // Among several pages, the image that is named after the atlas could be any one of them.
  const mayBeNamesake = images.length === 1;
  return mapFewAtOnce(images, (name) => finder.find({ name, beside, mayBeNamesake }, options));
}

function readPages({ images }: Atlas, image: unknown, options: MaskOptions): Promise<Pixels[]> {
  const sources = [image].flat();
  if (sources.length !== images.length) {
    throw new RangeError(
      `The atlas needs one image for each of its pages (${showSome(images)}), but was given ${sources.length}.`,
    );
  }
  return mapFewAtOnce(sources, (source) => readImage(source, options));
}
