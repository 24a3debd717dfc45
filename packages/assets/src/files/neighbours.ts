// Finds a file that another file names. The name was written on the artist's machine, and often
// no longer holds: it has backslashes or a drive, or the files have since been moved or renamed.

import { platform } from "#platform";
import { inFile, MissingFile, show } from "../errors";
import { nameOf, type OpenFile, readSource } from "./source";

export interface Reference {
  /** As written. */
  name: string;
  /** The address of the file that has the name. */
  beside: URL | undefined;
  /** Whether a PNG that is named after that file will do as a last resort. */
  mayBeNamesake?: boolean;
}

/** Reads the first of the likely places that has a file, and hands it to `use`. */
export async function withNeighbour<T>(reference: Reference, use: (file: OpenFile) => T | Promise<T>): Promise<T> {
  const misses: string[] = [];
  for (const url of placesOf(reference)) {
    const name = nameOf(platform.describe(url), "");
    const file = await inFile(name, () =>
      readSource(url).catch((error: unknown) => {
        if (!(error instanceof MissingFile)) throw error;
        misses.push(`${name}: ${error.message}`);
      }),
    );
    if (file) return inFile(name, () => use(file));
  }
  throw new Error([`It needs the file ${show(reference.name)}, which was not found.`, ...misses].join("\n  "));
}

function placesOf({ name, beside, mayBeNamesake }: Reference): URL[] {
  if (name.startsWith("data:")) return [new URL(name)];
  if (!beside?.pathname.startsWith("/") || beside.protocol === "data:") {
    throw new Error(
      `It needs the file ${show(name)}, but has no folder in which to look. ` +
        "Load it by its path or URL, or give an atlas its images as `image`.",
    );
  }

  const parts = name.trim().split(/[\\/]+/);
  const isAbsolute = parts[0] === "" || parts[0].includes(":");
  const lastPart = parts.slice(-1);
  const written = [isAbsolute ? lastPart : parts, lastPart].filter((path) => path.at(-1) !== "");
  // A query, as in "ships.png?v=3", is there to get past a cache, and is no part of the file's name.
  const paths = [...written, ...written.map((path) => path.map((part) => part.split("?", 1)[0]))];
  // An accent is one character on Windows and two on macOS.
  const spellings = paths.flatMap((path) => [path, respell(path, "NFC"), respell(path, "NFD")]);
  const links = spellings.map((path) => `./${path.map(encodePart).join("/")}`);

  // Only a file from the web may point to the web, and nothing may point to an absolute path on the disk.
  if (/^https?:$/.test(beside.protocol) && /^(https?:\/\/\w|\/[^\\/])/.test(name)) links.unshift(name);
  if (mayBeNamesake)
    links.push(
      `./${beside.pathname
        .split("/")
        .at(-1)
        ?.replace(/(\.atlas)?\.\w+$/, "")}.png`,
    );
  return [...new Set(links.map((link) => new URL(link, beside).href))].map((href) => new URL(href));
}

function respell(path: string[], form: "NFC" | "NFD"): string[] {
  return path.map((part) => part.normalize(form));
}

/** Escapes only what a URL would misread, since not every server decodes the rest, such as the @ of "ship@2x". */
function encodePart(part: string): string {
  return part.replace(/[%#?\s]/g, encodeURIComponent);
}
