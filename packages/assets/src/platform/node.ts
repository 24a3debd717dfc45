import { readFile, stat } from "node:fs/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { MissingFile } from "../errors";
import type { Bytes } from "../files/bytes";
import { checkFileSize } from "../files/checks";
import { download } from "../files/download";
import { checkNotAseprite, formatOf } from "../image/format";
import { decodePng } from "./node-png";
import type { Platform } from "./platform";

export const platform: Platform = {
  locate: (address) => (/^(https?|file|data|blob):/i.test(address) ? new URL(address) : pathToFileURL(address)),
  describe: (url) => (url.protocol === "file:" ? fileURLToPath(url) : url.href),
  read: (url) => (url.protocol === "file:" ? readFromDisk(url) : download(url)),

  async decode(image) {
    if (!(image instanceof Uint8Array)) {
      throw new TypeError("It has no pixel data, and Node cannot draw it. Pass a PNG, or a canvas's ImageData.");
    }
    const format = formatOf(image);
    checkNotAseprite(format);
    if (format === "PNG") return decodePng(image);
    throw new Error(`This is ${format ? `a ${format} image` : "not an image"}. In Node, only PNG is decoded.`);
  },
};

async function readFromDisk(url: URL): Promise<Bytes> {
  const entry = await stat(url).catch((cause: NodeJS.ErrnoException) => {
    const isMissing = ["ENOENT", "ENOTDIR", "ENAMETOOLONG"].includes(cause.code ?? "");
    throw isMissing ? new MissingFile("There is no such file.", { cause }) : cause;
  });
  // A pipe or a device might never end.
  if (!entry.isFile()) throw new MissingFile(`This is ${entry.isDirectory() ? "a folder" : "a device"}, not a file.`);
  checkFileSize(entry.size);
  return (await readFile(url)) as Bytes;
}
