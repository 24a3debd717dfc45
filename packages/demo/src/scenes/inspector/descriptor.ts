// An atlas's descriptor, and what it says of the other files: their names, and the size of each picture.

import { type Atlas, parseAtlas } from "hitmask/assets";
import type { Page } from "./specimen";

export interface Descriptor {
  name: string;
  atlas: Atlas;
  /** For each page, its width and height where the file states them. */
  sizes: ReadonlyArray<readonly unknown[]>;
  /** The other descriptors of a multipack. */
  related: readonly string[];
}

type Extras = Pick<Descriptor, "sizes" | "related">;

/** A path as it is compared: an accent is one character on Windows and two on macOS, and a query is no part of it. */
const plainPath = (path: string): string =>
  path
    .replaceAll("\\", "/")
    .replace(/\?\w*=?[\w.]*$/, "")
    .normalize()
    .toLowerCase();
const plainName = (path: string): string => plainPath(path).replace(/.*\//s, "");

export const isSameName = (a: string, b: string): boolean => plainName(a) === plainName(b);

/** The file that a descriptor means by a name. Among equal names, the one in its own folder wins. */
export function findNamed(files: readonly File[], wanted: string, { name }: Descriptor): File | undefined {
  const folder = name.slice(0, name.lastIndexOf("/") + 1);
  const named = files.filter((file) => isSameName(file.name, wanted));
  const at = (path: string): File | undefined => named.find((file) => plainPath(file.name) === plainPath(path));
  return at(folder + wanted) ?? at(folder + plainName(wanted)) ?? named[0];
}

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

export async function readDescriptor(file: File): Promise<Descriptor> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const atlas = parseAtlas(bytes);
  return { name: file.name, atlas, ...extrasOf(new TextDecoder().decode(bytes), atlas) };
}

/** Throws if the picture cannot be the one that this page of the atlas was packed into. */
export function checkFit({ name, atlas, sizes }: Descriptor, index: number, page: Page): void {
  const { width, height } = page.pixels;
  const [statedWidth, statedHeight] = (sizes[index] ?? []).map(Number);
  const start = `${page.name} is ${width}×${height}, but ${name}`;
  if (statedWidth > 0 && statedHeight > 0 && (statedWidth !== width || statedHeight !== height)) {
    throw new RangeError(`${start} was made for a picture of ${statedWidth}×${statedHeight}.`);
  }
  const outside = atlas.regions.find(
    (region) => (region.page ?? 0) === index && (region.x + region.width > width || region.y + region.height > height),
  );
  if (outside) throw new RangeError(`${start} has the frame "${outside.name}" beyond that.`);
}
