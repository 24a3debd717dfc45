// Files as people save, move and serve them give the same masks as clean ones.
import { pathToFileURL } from "node:url";
import { loadSheet } from "hitmask/assets";
import { describe, expect, test } from "vitest";
import { folderWith, serverWith } from "./support/files";
import { FORMATS, sample } from "./support/packer";
import { picturesOf, pngOf } from "./support/pictures";

const NAMES = ["héros à pied", "__proto__", "10", "2", "constructor"];

const SAVINGS = {
  "a BOM": (text) => `\ufeff${text}`,
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "blank lines": (text) => `\n\n${text.replaceAll("\n", " \n\n")}\n\n`,
  "padding at the end": (text) => `${text}\x1a\0\0`,
  "a Windows path": (text, json) => text.replace("sheet.png", ["C:", "My art", "sheet.png"].join(json ? "\\\\" : "\\")),
  "a folder that is gone": (text) => text.replace("sheet.png", "../export/sheet.png"),
};

describe.each(Object.keys(FORMATS))("%s", (format) => {
  const { page, text, pictures } = sample(format, NAMES);

  test.each(Object.keys(SAVINGS))("with %s", async (saving) => {
    const path = folderWith({ "atlas.txt": SAVINGS[saving](text, text.startsWith("{")), "sheet.png": pngOf(page) });
    const sheet = await loadSheet({ atlas: path("atlas.txt") });
    expect(picturesOf(sheet)).toEqual(pictures);
    expect(NAMES.map(sheet.indexOf)).toEqual([0, 1, 2, 3, 4]);
  });

  test.each(["latin1", "utf16le"])("in %s with no mark, it is refused and no name is garbled", async (encoding) => {
    const line = encoding === "latin1" ? text.split("é")[0].split("\n").length : text.startsWith("\n") ? 2 : 1;
    const atlas = Buffer.from(text, encoding);
    await expect(loadSheet({ atlas })).rejects.toThrow(`Line ${line} is not UTF-8 text. Save the file as UTF-8.`);
  });
});

describe("the image is found", () => {
  const { page, text, pictures } = sample("starling", ["a"]);

  describe.each([
    ["under the atlas's own name", "untitled.png", "art/ships.png"],
    ["with no name at all", "", "art/ships.png"],
    ["in a folder, written with backslashes", "..\\img\\a.png", "img/a.png"],
    ["under a name with spaces, accents and signs", "é #1 100%@2x?.png", "art/é #1 100%@2x?.png"],
    ["under a name with a query", "img/a.png?v=3", "art/img/a.png"],
    ["under a name whose accent was split", "é.png", "art/e\u0301.png"],
  ])("%s", (_, written, actual) => {
    const files = { "art/ships.xml": text.replace("sheet.png", written), [actual]: pngOf(page) };

    test("on disk", async () => {
      const path = folderWith(files)("art/ships.xml");
      expect(picturesOf(await loadSheet({ atlas: path }))).toEqual(pictures);
      expect(picturesOf(await loadSheet({ atlas: pathToFileURL(path) }))).toEqual(pictures);
    });

    test("on a server that sends its home page for a missing file", async () => {
      const { url } = await serverWith(files, { otherwise: (response) => response.end("<!DOCTYPE html>\n<p>Game") });
      expect(picturesOf(await loadSheet({ atlas: `${url}art/ships.xml?v=2` }))).toEqual(pictures);
    });
  });

  test.each([
    ["the atlas's query", "sheet.png", { "sheet.png?v=2": pngOf(page), "sheet.png": pngOf("#") }],
    ["its own query", "sheet.png?v=3", { "sheet.png?v=3": pngOf(page), "sheet.png": pngOf("#") }],
    ["no query, if that is refused", "sheet.png", { "sheet.png?v=2": (response) => response.writeHead(400).end() }],
  ])("past a cache, with %s", async (_, written, files) => {
    const atlas = text.replace("sheet.png", written);
    const { url } = await serverWith({ "ships.xml": atlas, "sheet.png": pngOf(page), ...files });
    expect(picturesOf(await loadSheet({ atlas: `${url}ships.xml?v=2` }))).toEqual(pictures);
  });

  test("on another server without the atlas's query, which may be a secret", async () => {
    const other = await serverWith({ "a.png": pngOf(page), "a.png?key=1": pngOf("#") });
    const { url } = await serverWith({ "ships.xml": text.replace("sheet.png", `${other.url}a.png`) });
    expect(picturesOf(await loadSheet({ atlas: `${url}ships.xml?key=1` }))).toEqual(pictures);
  });

  test("never by an absolute path, and the error says so", async () => {
    const image = folderWith({ "a.png": pngOf(page) })("a.png");
    for (const written of [image, pathToFileURL(image).href, "C:\\art\\a.png"]) {
      const atlas = folderWith({ "ships.xml": text.replace("sheet.png", written) })("ships.xml");
      await expect(loadSheet({ atlas })).rejects.toThrow("An absolute path is never followed.");
    }
  });

  test("inside the atlas, as a data URL", async () => {
    const atlas = Buffer.from(text.replace("sheet.png", `data:image/png;base64,${pngOf(page).toString("base64")}`));
    expect(picturesOf(await loadSheet({ atlas }))).toEqual(pictures);
  });

  test("on another server, but only for an atlas that is itself served", async () => {
    const other = await serverWith({ "a.png": pngOf(page) });
    const files = { "ships.xml": text.replace("sheet.png", `${other.url}a.png`) };
    await expect(loadSheet({ atlas: folderWith(files)("ships.xml") })).rejects.toThrow("only from a file on the web");
    expect(other.requests).toEqual([]);
    expect(picturesOf(await loadSheet({ atlas: `${(await serverWith(files)).url}ships.xml` }))).toEqual(pictures);
  });
});
