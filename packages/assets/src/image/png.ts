// A look over a PNG before any decoder sees it, so that a file which is cut short or claims a huge size
// costs nothing, and gets the same error in Node and in a browser.

import type { Bytes } from "../files/bytes";
import { checkImageSize } from "./format";

/** A chunk's length and type come before its data, and its checksum after. */
const CHUNK_OVERHEAD = 12;

export function damaged(reason: string): Error {
  return new Error(`The PNG is damaged: ${reason}.`);
}

/** It stops at the end chunk, since some tools keep their own data after that. */
export function checkPng(bytes: Bytes): void {
  const textAt = (start: number): string => String.fromCharCode(...bytes.subarray(start, start + 4));
  if (textAt(4) !== "\r\n\x1a\n") throw damaged("its signature is altered, as happens when a file is copied as text");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let start = 8, type = ""; type !== "IEND"; start += CHUNK_OVERHEAD + view.getUint32(start)) {
    if (start + CHUNK_OVERHEAD > bytes.length) throw damaged("it is cut short");
    type = textAt(start + 4);
    if ((type === "IHDR") !== (start === 8)) throw damaged("it must have one header, at its start");
  }
  checkImageSize({ width: view.getUint32(16), height: view.getUint32(20) });
}
