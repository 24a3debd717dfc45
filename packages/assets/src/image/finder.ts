import type { MaskOptions, Pixels } from "hitmask/core";
import { platform } from "#platform";
import { checkLimit, inFile, show } from "../errors";
import { type Reference, withNeighbour } from "../files/neighbours";
import { MAX_IMAGE_PIXELS } from "../limits";
import { readImage } from "./load";

/** Loads the images that one atlas or map names: each once, and within one limit for them all. */
export class ImageFinder {
  private readonly images = new Map<string, Promise<Pixels>>();
  private pixels = 0;

  /** `given` is asked first, and answers undefined for an image that it does not have. */
  constructor(private readonly given?: (name: string) => unknown) {}

  find(reference: Reference, options: MaskOptions): Promise<Pixels> {
    const exactColors = options.colorKey !== undefined;
    const key = JSON.stringify([reference, exactColors]);
    const image =
      this.images.get(key) ?? this.findGiven(reference.name, options) ?? this.findBeside(reference, exactColors);
    this.images.set(key, image);
    return image;
  }

  findGiven(name: string, options: MaskOptions): Promise<Pixels> | undefined {
    const { given } = this;
    const source = given?.(name) ?? undefined;
    return source === undefined ? source : this.count(inFile(`image(${show(name)})`, () => readImage(source, options)));
  }

  private findBeside(reference: Reference, exactColors: boolean): Promise<Pixels> {
    const remedy = "give the image as `image`";
    return this.count(withNeighbour({ ...reference, remedy }, ({ bytes }) => platform.decode(bytes, exactColors)));
  }

  private async count(loading: Promise<Pixels>): Promise<Pixels> {
    const image = await loading;
    this.pixels += image.width * image.height;
    checkLimit(this.pixels, MAX_IMAGE_PIXELS, "pixels in its images");
    return image;
  }
}
