// An atlas's descriptor, and what it says of the other files: their names, and the size of each picture.

import { type Atlas, parseAtlas } from "hitmask/assets";
import type { Opened, Picture } from "./specimen";

export interface Descriptor extends Opened {
  atlas: Atlas;
  /** For each page, its width and height where the file states them. */
  sizes: ReadonlyArray<readonly unknown[]>;
  /** The other descriptors of a multipack. */
  related: readonly string[];
  /** The names of the pages that an earlier version of it had. */
  formerPages: readonly string[];
}

/** One page of an atlas. */
export interface Page {
  descriptor: Descriptor;
  index: number;
}

type Extras = Pick<Descriptor, "sizes" | "related">;

function extrasOfJson(text: string): Extras {
  const { meta, textures } = JSON.parse(text);
  const pages = Array.isArray(textures) ? textures : [meta];
  return {
    sizes: pages.map((page) => [page?.size?.w, page?.size?.h]),
    related: [meta?.related_multi_packs].flat().filter((name) => typeof name === "string"),
  };
}

/** The sizes are only a check, so a text that `parseAtlas` had to mend first gives none. */
function extrasOf(text: string, { images }: Atlas): Extras {
  const root = /<TextureAtlas\b[^>]*/.exec(text)?.[0];
  if (root) return { sizes: [[/\swidth=.(\d+)/.exec(root)?.[1], /\sheight=.(\d+)/.exec(root)?.[1]]], related: [] };
  try {
    return extrasOfJson(text);
  } catch {
    const lines = text.split(/[\r\n]+/).map((line) => line.trim());
    const sizeAfter = (image: string): string[] =>
      /^size:\s*(\d+)\s*,\s*(\d+)/.exec(lines[lines.indexOf(image) + 1] ?? "")?.slice(1) ?? [];
    return { sizes: images.map(sizeAfter), related: [] };
  }
}

export async function readDescriptor(file: File, batch: number): Promise<Descriptor> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const atlas = parseAtlas(bytes);
  return { file, batch, atlas, formerPages: [], ...extrasOf(new TextDecoder().decode(bytes), atlas) };
}

/** Such as "64×32", where the descriptor states one. */
export function statedSize({ descriptor, index }: Page): string | undefined {
  const [width, height] = (descriptor.sizes[index] ?? []).map(Number);
  return width > 0 && height > 0 ? `${width}×${height}` : undefined;
}

export function hasStatedSize(page: Page, { pixels }: Picture): boolean {
  return statedSize(page) === `${pixels.width}×${pixels.height}`;
}

/** Why the picture cannot be this page, if it cannot. Like the library, this asks only that it holds every frame. */
export function misfitOf(
  { descriptor, index }: Page,
  { file, pixels: { width, height } }: Picture,
): string | undefined {
  const outside = descriptor.atlas.regions.find(
    (region) => (region.page ?? 0) === index && (region.x + region.width > width || region.y + region.height > height),
  );
  const start = `${file.name} is ${width}×${height}, but ${descriptor.file.name}`;
  return outside && `${start} has the frame "${outside.name}" beyond that.`;
}
