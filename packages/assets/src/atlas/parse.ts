import { checkLimit, complaint, show } from "../errors";
import { copyBytes, isBinary } from "../files/bytes";
import { checkContent } from "../files/checks";
import { formatOf } from "../image/format";
import { boundsOf } from "../level/figures";
import { MAX_FRAMES, MAX_MASK_PIXELS, MAX_SIDE } from "../limits";
import { decodeText, trimPadding } from "../text/decode";
import { isRecord } from "../text/fields";
import { parseJson } from "../text/json";
import { parseXmlRoot } from "../text/xml";
import type { Atlas, Frame, ParsedAtlas } from "./atlas";
import { isLibgdx, parseLibgdx } from "./libgdx";
import { parseStarling } from "./starling";
import { parseTexturePacker } from "./texture-packer";

/**
 * Reads an atlas's descriptor from its text, its bytes or its parsed JSON. The format is told from the content:
 * TexturePacker, Phaser or Aseprite JSON, Starling or Sparrow XML, or a libGDX or Spine atlas.
 */
export function parseAtlas(descriptor: string | Uint8Array | object): Atlas {
  return readAtlas(descriptor, undefined);
}

/** `parseAtlas`, with the Aseprite slice that gives the pivots. */
export function readAtlas(descriptor: unknown, slice: string | undefined): Atlas {
  const atlas = parseDescriptor(descriptor, slice);
  checkFrames(atlas.regions);
  return atlas;
}

function parseDescriptor(descriptor: unknown, slice: string | undefined): ParsedAtlas {
  if (typeof descriptor === "string") return parseText(descriptor, slice);
  if (isBinary(descriptor)) return parseText(textOf(copyBytes(descriptor)), slice);
  if (typeof descriptor === "object" && descriptor !== null && !(descriptor instanceof Promise)) {
    return parseObject(descriptor, slice);
  }
  throw new TypeError(complaint("The descriptor", descriptor, "an atlas's text, its bytes or its parsed JSON"));
}

function textOf(bytes: Uint8Array): string {
  const format = formatOf(bytes);
  if (format === "PNG" || format === "JPEG" || format === "WebP") throw notAnAtlas(`This is a ${format} image`);
  return decodeText(bytes);
}

function parseText(untrimmed: string, slice: string | undefined): ParsedAtlas {
  const text = trimPadding(untrimmed).trimStart();
  checkContent(text);
  if (/^(\{|\[\s*[[{"\]])/.test(text)) return parseObject(parseJson(text), slice);
  if (slice !== undefined) throw new Error("Only Aseprite's JSON has slices. Leave out `slice`.");
  if (text.startsWith("<")) {
    const root = parseXmlRoot(text);
    if (root.name === "TextureAtlas") return parseStarling(root);
    throw notAnAtlas(root.name === "plist" ? "This is a Cocos plist" : `The XML's root is ${show(root.name)}`);
  }
  if (isLibgdx(text)) return parseLibgdx(untrimmed);
  throw notAnAtlas(`The text starts with ${show(text.slice(0, 30))}`);
}

function parseObject(json: unknown, slice: string | undefined): ParsedAtlas {
  if (isRecord(json) && (json.frames || json.textures)) return parseTexturePacker(json, slice);
  if (isRecord(json) && json.tilesets) throw notAnAtlas("This is a Tiled map, for loadTileLayer");
  if (isRecord(json) && json.defs) throw notAnAtlas("This is an LDtk project, for loadTileLayer");
  throw notAnAtlas('The JSON has neither "frames" nor "textures"');
}

function notAnAtlas(finding: string): Error {
  return new Error(
    `${finding}. An atlas must be TexturePacker, Phaser or Aseprite JSON, Starling XML, or a libGDX or Spine atlas.`,
  );
}

function checkFrames(frames: readonly Frame[]): void {
  if (frames.length === 0) throw new Error("The atlas has no frames.");
  checkLimit(frames.length, MAX_FRAMES, "frames in the atlas");
  let pixels = 0;
  for (const frame of frames) {
    // A mask grows to hold the pixels that overhang it.
    const sideOf = (full: number, offset: number, stored: number): number =>
      frame.width * frame.height === 0 ? full : Math.max(full, offset + stored) - Math.min(offset, 0);
    const isSideways = frame.turn % 180 !== 0;
    const width = sideOf(frame.fullWidth, frame.offsetX, isSideways ? frame.height : frame.width);
    const height = sideOf(frame.fullHeight, frame.offsetY, isSideways ? frame.width : frame.height);
    if (Math.max(width, height) > MAX_SIDE) {
      throw new RangeError(`Frame ${show(frame.name)} is ${width}×${height}, but may be at most ${MAX_SIDE} a side.`);
    }
    // A mask's rows take whole words of 32 pixels.
    pixels += Math.ceil(width / 32) * 32 * height;
    for (const { width, height } of frame.triangles?.map(boundsOf) ?? []) pixels += width * height;
  }
  checkLimit(pixels, MAX_MASK_PIXELS, "pixels in the atlas's untrimmed frames");
}
