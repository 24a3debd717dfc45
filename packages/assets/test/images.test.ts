import { pathToFileURL } from "node:url";
import { loadImage } from "hitmask/assets";
import { maskFromImage } from "hitmask/core";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { folderWith, serverWith } from "./support/files";
import { chunk, pictureOf, pngOf, rawPng } from "./support/pictures";

const png = pngOf("#./.#");
const load = async (source, options) => pictureOf(maskFromImage(await loadImage(source), options));

test("an image comes from a path, a URL, bytes or a blob", async () => {
  const path = folderWith({ "a #1.png": png })("a #1.png");
  const { url } = await serverWith({ "a.png": png });
  const addresses = [path, pathToFileURL(path), pathToFileURL(path).href, `${url}a.png`, new URL("a.png", url)];
  const inMemory = [png, Uint8Array.from(png).buffer, new Blob([png]), `data:;base64,${png.toString("base64")}`];
  for (const source of [...addresses, ...inMemory]) expect(await load(source)).toBe("#./.#");
});

test("pixels come back as they are", async () => {
  const pixels = { width: 1, height: 1, data: Uint8Array.of(9) };
  expect(await loadImage(pixels)).toBe(pixels);
});

test("bytes after the end of a PNG, and spare data after its last row, are ignored", async () => {
  expect(await load(Buffer.concat([png, Buffer.from("an editor's notes")]))).toBe("#./.#");
  expect(await load(rawPng({ width: 1, height: 1, rows: [0, 1, 2, 3, 4, 0, 0, 0] }))).toBe("#");
});

test.each([0, 1])("any amount of spare data leaves the pixels alone, with interlace %d", async (interlace) => {
  for (const side of [2, 64, 300]) {
    // Rows of zeros are sound whatever their layout, and a grey image is opaque.
    for (const spare of [1, 100, 1e7]) {
      const rows = Buffer.alloc(side * (side + 2) + 4 + spare);
      const { data } = await loadImage(rawPng({ width: side, height: side, colorType: 0, interlace, rows }));
      expect(Buffer.from(data).equals(Buffer.alloc(4 * side * side, Uint8Array.of(0, 0, 0, 255)))).toBe(true);
    }
  }
});

test("an image of many blocks keeps every byte", async () => {
  const data = Buffer.alloc(4 * 500 * 400).map((_, at) => (at * at) % 251);
  const image = await loadImage(PNG.sync.write({ width: 500, height: 400, data }));
  expect(data.equals(Buffer.from(image.data))).toBe(true);
});

test("a 16-bit alpha keeps its high byte", async () => {
  const rows = [0, 0, 0, 0x00, 0xff, 0, 0, 0x01, 0x00];
  expect(await load(rawPng({ width: 2, height: 1, depth: 16, colorType: 4, rows }))).toBe(".#");
});

test("a transparent colour is empty, and leaves the other colours to the colour key", async () => {
  const extra = [chunk("tRNS", [0, 9, 0, 9, 0, 9])];
  const image = rawPng({ width: 3, height: 1, colorType: 2, rows: [0, 9, 9, 9, 0, 0, 0, 1, 2, 3], extra });
  expect(await load(image)).toBe(".##");
  expect(await load(image, { colorKey: 0x010203 })).toBe(".#.");
});

const flipped = (bytes, at) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte));
const dot = { width: 1, height: 1, rows: [0, 0, 0, 0, 0] };

test.each([
  ["a huge side", rawPng({ ...dot, width: 2 ** 31 - 1 }), "is 2147483647×1, but must have from 1 to 16384"],
  ["a large size and no data", rawPng({ ...dot, width: 16_000, height: 16_000 }), "Unexpected end of input"],
  ["a row too few", rawPng({ ...dot, height: 2 }), "Unexpected end of input"],
  ["a byte too few", rawPng({ ...dot, rows: [0, 0, 0, 0] }), "Unexpected end of input"],
  ["a pass too few", rawPng({ ...dot, width: 2, interlace: 1 }), "Unexpected end of input"],
  ["a second header", rawPng({ ...dot, extra: [chunk("IHDR", Array(13).fill(1))] }), "one header"],
  ["an unknown depth", rawPng({ ...dot, depth: 3 }), "bit depth 3"],
  ["an unknown filter", rawPng({ ...dot, rows: [9, 0, 0, 0, 0] }), "cannot be decoded"],
  ["a flipped bit", flipped(png, 45), "Crc error"],
  ["its end missing", png.subarray(0, -20), "cut short"],
  ["changed line ends", Buffer.from(png.toString("latin1").replace("\r\n", "\n"), "latin1"), "copied as text"],
  ["a JPEG inside", Buffer.from([0xff, 0xd8, 0xff, 0xe0]), "a JPEG image. In Node, only PNG"],
  ["Aseprite's own file inside", Buffer.from([128, 0, 0, 0, 0xe0, 0xa5, 1, 0]), "Aseprite's own file. Export it"],
  ["nothing inside", "", "The file is empty"],
  ["a Git LFS pointer inside", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"],
])("a PNG with %s is refused by name", async (_, content, cause) => {
  const path = folderWith({ "bad.png": content })("bad.png");
  const { message } = await loadImage(path).catch((error) => error);
  expect(message).toContain(`${path}: `);
  expect(message).toContain(cause);
});

test.each([
  [undefined, "The image is missing, but must be a path"],
  [Promise.resolve(png), "a Promise (await it first)"],
  [{ width: 1, height: 1 }, "Node cannot draw it"],
  [new File(["words"], "picked.png"), "picked.png: This is not an image"],
])("%s is no image", async (source, message) => {
  await expect(loadImage(source)).rejects.toThrow(message);
});
