// Bytes from whatever names or holds a file.

import { platform } from "#platform";
import { shorten } from "../errors";
import { type Bytes, copyBytes, isBinary } from "./bytes";
import { checkContent, checkFileSize } from "./checks";

/** A `URL`, described by its shape so that these types need neither the DOM's nor Node's. */
export interface UrlLike {
  readonly href: string;
}

/** A `Blob` or a `File`, described by its shape. */
interface BlobLike {
  readonly size: number;
  arrayBuffer(): Promise<ArrayBuffer>;
}

/** A file: its address, its bytes or a blob. A string is a URL, or in Node a file's path. */
export type Source = string | UrlLike | Uint8Array | ArrayBuffer | BlobLike;

export interface OpenFile {
  bytes: Bytes;
  /** Where it came from, if it has an address. */
  url?: URL;
}

export function isAddress(value: unknown): value is string | UrlLike {
  return typeof value === "string" || typeof (value as Partial<UrlLike> | null)?.href === "string";
}

function isBlob(value: unknown): value is BlobLike {
  return typeof (value as Partial<BlobLike> | null)?.arrayBuffer === "function";
}

export function isSource(value: unknown): value is Source {
  return isAddress(value) || isBinary(value) || isBlob(value);
}

/** What an error calls a source: its address, a picked file's name, an image element's address, or else `fallback`. */
export function nameOf(source: unknown, fallback: string): string {
  const { href, name, src } = Object(source);
  const given = [source, href, src, isBlob(source) && name].find((text) => typeof text === "string" && text !== "");
  if (given === undefined) return fallback;
  return shorten(given, /^data:|\n/.test(given) ? 40 : 500);
}

export async function readSource(source: Source): Promise<OpenFile> {
  const file = await open(source);
  checkContent(file.bytes);
  return file;
}

async function open(source: Source): Promise<OpenFile> {
  if (isAddress(source)) {
    const url = locate(typeof source === "string" ? source : source.href);
    return { bytes: await platform.read(url), url };
  }
  checkFileSize(isBinary(source) ? source.byteLength : source.size || 0);
  return { bytes: isBinary(source) ? copyBytes(source) : new Uint8Array(await source.arrayBuffer()) };
}

function locate(address: string): URL {
  if (address === "") throw new TypeError("The address is an empty string.");
  if (/^\s*(<|\{\s*")|\n./.test(address) && !address.startsWith("data:")) {
    throw new TypeError("A string is taken for an address, but this is a file's text. Pass it as new Blob([text]).");
  }
  return platform.locate(address);
}
