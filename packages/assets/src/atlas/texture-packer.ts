// TexturePacker's JSON, and the two formats that grew out of it: Phaser's multi-atlas, which has a
// list of pages, and Aseprite's, which adds padding, tags and slices.

import type { Point } from "hitmask/core";
import { show } from "../errors";
import { Fields, isRecord, toNumber } from "../text/fields";
import { applyMeta, removePadding } from "./aseprite";
import type { Frame, ParsedAtlas } from "./atlas";

export function parseTexturePacker(json: object, slice: string | undefined): ParsedAtlas {
  const root = new Fields(json, "The atlas");
  const meta = root.child("meta");
  const hasPages = root.has("textures");
  const pages = hasPages ? root.children("textures", "Texture") : [root];
  const images = pages.map((page) => (hasPages ? page : meta).text("image", ""));
  const regions = pages.flatMap((page, index) => entriesOf(page).map(([name, entry]) => readFrame(name, entry, index)));
  const animations = new Map([...applyMeta(meta, regions, slice), ...animationsOfNames(root, regions)]);
  return { images, regions, animations };
}

/** The frames come as a list, or as an object by name. */
function entriesOf(page: Fields): Array<[string, unknown]> {
  const frames = page.get("frames");
  if (isRecord(frames)) return page.child("frames").entries();
  if (!Array.isArray(frames)) page.refuse("frames", "a list or an object");
  return page.children("frames", "Frame").map((entry, at) => [entry.text("filename", String(at)), frames[at]]);
}

function readFrame(name: string, json: unknown, page: number): Frame {
  const entry = new Fields(json, `Frame ${show(name)}`);
  const rect = entry.child("frame");
  const stated = { x: rect.size("x"), y: rect.size("y"), width: rect.size("w"), height: rect.size("h") };
  const { x, y, width, height } = removePadding(stated, entry);
  const isTurned = entry.flag("rotated");
  const frame: Frame = {
    name,
    page,
    x,
    y,
    width: isTurned ? height : width,
    height: isTurned ? width : height,
    turn: isTurned ? 90 : 0,
    offsetX: 0,
    offsetY: 0,
    fullWidth: width,
    fullHeight: height,
  };

  // Renderers ignore these fields in a frame that is marked as untrimmed, and some packers fill them with anything.
  if (entry.flag("trimmed", true)) {
    const trim = entry.child("spriteSourceSize");
    const full = entry.child("sourceSize");
    frame.offsetX = trim.whole("x", 0);
    frame.offsetY = trim.whole("y", 0);
    frame.fullWidth = full.size("w", Math.max(frame.offsetX, 0) + width);
    frame.fullHeight = full.size("h", Math.max(frame.offsetY, 0) + height);
  }

  const pivotKey = ["anchor", "pivot"].find((key) => entry.has(key));
  if (pivotKey) {
    frame.originX = entry.child(pivotKey).number("x");
    frame.originY = entry.child(pivotKey).number("y");
  }
  if (entry.list("triangles").length > 0) frame.triangles = trianglesOf(entry);
  return frame;
}

/** Polygon packing lays sprites in each other's rectangles. */
function trianglesOf(entry: Fields): Point[][] {
  const vertices = entry.list("verticesUV").map((pair, at) => {
    const [x, y] = Array.isArray(pair) ? pair : [];
    const vertex = new Fields({ x, y }, entry.label, `verticesUV[${at}].`);
    return { x: vertex.number("x"), y: vertex.number("y") };
  });
  return entry.list("triangles").map((indices, at) => {
    const corners = Array.isArray(indices) ? Array.from(indices, (index) => vertices[toNumber(index)]) : [];
    if (corners.length === 3 && corners.every(Boolean)) return corners;
    throw new Error(`${entry.label}: triangles[${at}] must be three positions in verticesUV.`);
  });
}

function animationsOfNames(root: Fields, frames: readonly Frame[]): Map<string, number[]> {
  const animations = new Map<string, number[]>();
  if (!isRecord(root.get("animations"))) return animations;
  // Reversed, so that the first of two equal names wins.
  const indices = new Map(frames.map(({ name }, index) => [name, index] as const).reverse());
  const isOneOfSeveral = root.child("meta").has("related_multi_packs");

  for (const [animation, names] of root.child("animations").entries()) {
    const label = `The animation ${show(animation)}`;
    if (!Array.isArray(names)) throw new Error(`${label} must be a list of frame names.`);
    const steps = Array.from(names, (name) => indices.get(typeof name === "number" ? String(name) : name) ?? -1);
    const unknown = steps.indexOf(-1);
    if (unknown < 0) animations.set(animation, steps);
    else if (!isOneOfSeveral) throw new Error(`${label} has the frame ${show(names[unknown])}, which the atlas lacks.`);
  }
  return animations;
}
