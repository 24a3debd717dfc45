// Finds a file that another file names. The name was written on the artist's machine, and often
// no longer holds: it has backslashes or a drive, or the files have since been moved or renamed.

import { platform } from "#platform";
import { inFile, MissingFile, messageOf, show } from "../errors";
import type { Bytes } from "./bytes";
import { nameOf, readSource } from "./source";

export interface Reference {
  /** As written. */
  name: string;
  /** The address of the file that has the name. */
  beside: URL | undefined;
  /** Whether a PNG that is named after that file will do as a last resort. */
  mayBeNamesake?: boolean;
}

/** A drive, a scheme or a slash at the start. */
const ABSOLUTE = /^\s*([\\/]|[^\\/?]*:)/;

/**
 * Reads the first of the likely places that has a file, and hands it to `use`.
 * `remedy` says how to do without the file, for when there is nowhere to look.
 */
export async function withNeighbour<T>(
  reference: Reference & { remedy: string },
  use: (file: { bytes: Bytes; url: URL; name: string }) => T | Promise<T>,
): Promise<T> {
  const misses: string[] = [];
  const places = placesOf(reference);
  for (const [at, url] of places.entries()) {
    const name = nameOf(platform.describe(url), "");
    // A server may refuse a query that was signed for another file, in any way it likes.
    const isGuess = url.search !== "" && places.at(at + 1)?.pathname === url.pathname;
    const file = await inFile(name, () =>
      readSource(url).catch((error: unknown) => {
        if (!(error instanceof MissingFile || isGuess)) throw error;
        misses.push(`${name}: ${messageOf(error)}`);
      }),
    );
    if (file) return inFile(name, () => use({ bytes: file.bytes, url, name }));
  }
  throw new Error([explainMiss(reference), ...misses].join("\n  "));
}

function explainMiss({ name, beside, remedy }: Reference & { remedy: string }): string {
  const need = `It needs the file ${show(name)}`;
  if (!ABSOLUTE.test(name) || isWebLink(name, beside)) return `${need}, which was not found.`;
  const refusal = /^https?:/i.test(name)
    ? "A web address is followed only from a file on the web."
    : "An absolute path is never followed.";
  return `${need}, which was not found beside it. ${refusal} Make it a relative path, or ${remedy}.`;
}

/** Only a file from the web may point to the web, and nothing may point to an absolute path on the disk. */
function isWebLink(name: string, beside: URL | undefined): boolean {
  return isOnWeb(beside) && /^(https?:\/\/\w|\/[^\\/])/.test(name);
}

function isOnWeb(url: URL | undefined): boolean {
  return url?.protocol === "http:" || url?.protocol === "https:";
}

function placesOf({ name, beside, mayBeNamesake, remedy }: Reference & { remedy: string }): URL[] {
  if (name.startsWith("data:")) return [new URL(name)];
  if (!beside?.pathname.startsWith("/") || beside.protocol === "data:") {
    throw new Error(
      `It needs the file ${show(name)}, but has no folder in which to look. Load it by its path or URL, or ${remedy}.`,
    );
  }

  const links = relativeLinks(name);
  const ownName = beside.pathname.slice(beside.pathname.lastIndexOf("/") + 1);
  if (mayBeNamesake) links.push(`./${ownName.replace(/(\.atlas)?\.\w+$/, "")}.png`);
  if (isWebLink(name, beside)) links.unshift(name);

  // A query, as in "ships.json?v=3", is there to get past a cache, which holds the file's neighbours too.
  const query = isOnWeb(beside) ? (/\?[^#]*=[^#]*/.exec(name)?.[0] ?? beside.search) : "";
  const hrefs = links.flatMap((link) => {
    const { href, origin, search } = new URL(link, beside);
    const takesQuery = query !== "" && search === "" && origin === beside.origin;
    return takesQuery ? [new URL(query, href).href, href] : [href];
  });
  return [...new Set(hrefs)].map((href) => new URL(href));
}

function relativeLinks(name: string): string[] {
  const parts = name.trim().split(/[\\/]+/);
  const lastPart = parts.slice(-1);
  const written = [ABSOLUTE.test(name) ? lastPart : parts, lastPart].filter((path) => path.at(-1) !== "");
  // A question mark may be part of the file's name, or start a query.
  const paths = [...written, ...written.map((path) => path.map((part) => part.split("?", 1)[0]))];
  // An accent is one character on Windows and two on macOS.
  const spellings = paths.flatMap((path) => [path, respell(path, "NFC"), respell(path, "NFD")]);
  return spellings.map((path) => `./${path.map(encodePart).join("/")}`);
}

function respell(path: string[], form: "NFC" | "NFD"): string[] {
  return path.map((part) => part.normalize(form));
}

/** Escapes only what a URL would misread, since not every server decodes the rest, such as the @ of "ship@2x". */
function encodePart(part: string): string {
  return part.replace(/[%#?\s]/g, encodeURIComponent);
}
