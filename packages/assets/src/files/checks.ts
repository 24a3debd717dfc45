import { checkLimit, MissingFile } from "../errors";
import { MAX_FILE_BYTES } from "../limits";
import type { Bytes } from "./bytes";

export function checkFileSize(size: number): void {
  checkLimit(size, MAX_FILE_BYTES, "bytes in the file");
}

/** Refuses what commonly arrives in place of the file that was asked for. */
export function checkContent(content: Bytes | string): void {
  checkFileSize(content.length);
  if (content.length === 0) throw new Error("The file is empty.");
  const start =
    typeof content === "string" ? content.slice(0, 1024) : new TextDecoder().decode(content.subarray(0, 1024));
  if (/^\s*</.test(start) && /<(!doctype html|html|head|body)[\s>]/i.test(start) && !start.includes("<svg")) {
    throw new MissingFile("This is an HTML page. Servers often send one for a missing file, so check the address.");
  }
  if (start.startsWith("version https://git-lfs")) {
    throw new Error("This is a Git LFS pointer, not the file itself. Run `git lfs pull`.");
  }
}
