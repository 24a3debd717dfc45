import type { MaskOptions, Pixels } from "hitmask/core";
import { platform } from "#platform";
import { checkLimit } from "../errors";
import { type Reference, withNeighbour } from "../files/neighbours";
import { MAX_IMAGE_PIXELS } from "../limits";

/** Loads the images that one atlas or map names: each once, and within one limit for them all. */
export class ImageFinder {
  private readonly images = new Map<string, Promise<Pixels>>();
  private pixels = 0;

  find(reference: Reference, { colorKey }: MaskOptions): Promise<Pixels> {
    const exactColors = colorKey !== undefined;
    const key = JSON.stringify([reference, exactColors]);
    const image = this.images.get(key) ?? this.load(reference, exactColors);
    this.images.set(key, image);
    return image;
  }

  private async load(reference: Reference, exactColors: boolean): Promise<Pixels> {
    const image = await withNeighbour(reference, ({ bytes }) => platform.decode(bytes, exactColors));
    this.pixels += image.width * image.height;
    checkLimit(this.pixels, MAX_IMAGE_PIXELS, "pixels in its images");
    return image;
  }
}
