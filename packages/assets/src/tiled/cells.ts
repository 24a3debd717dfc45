// A layer's cells, out of a list, CSV, or base64 that may be compressed.

import type { Rect } from "hitmask/core";
import { checkLimit, complaint, messageOf } from "../errors";
import type { Bytes } from "../files/bytes";
import { mapFewAtOnce } from "../files/few-at-once";
import { MAX_CELLS } from "../limits";
import { type Fields, toNumber } from "../text/fields";
import { UNPACKERS } from "./compression";
import { isGid } from "./gid";

/** A rectangle of cells: a whole layer, or a chunk of an infinite one. It is measured in cells. */
export interface Block extends Rect {
  /** Row by row. Each is a tile's id, with its flips in the top bits. */
  cells: Uint32Array;
}

export async function readBlocks(layer: Fields): Promise<Block[]> {
  const holders = layer.has("chunks") ? layer.children("chunks", `${layer.label}, chunk`) : [layer];
  const blocks = holders.map((holder) => ({
    holder,
    rect: {
      x: holder.whole("x", 0),
      y: holder.whole("y", 0),
      width: holder.size("width"),
      height: holder.size("height"),
    },
  }));
  const total = blocks.reduce((sum, { rect }) => sum + rect.width * rect.height, 0);
  checkLimit(total, MAX_CELLS, "cells in the layer");

  return mapFewAtOnce(blocks, async ({ holder, rect }) => {
    const count = rect.width * rect.height;
    const cells = await readCells(holder, layer, count);
    if (cells.length === count) return { ...rect, cells };
    throw new Error(`${holder.label} has ${cells.length} cells, but must have ${rect.width}×${rect.height}.`);
  });
}

async function readCells(holder: Fields, layer: Fields, count: number): Promise<Uint32Array> {
  const data = holder.get("data");
  if (Array.isArray(data)) return cellsOfList(data, holder.label);
  if (typeof data !== "string") holder.refuse("data", "a list of tile ids, CSV or base64");
  const encoding = layer.text("encoding", "csv");
  if (encoding === "csv") return cellsOfList(data.match(/[^,\s]+/g) ?? [], holder.label);
  if (encoding !== "base64") layer.refuse("encoding", '"csv" or "base64"');

  const compression = layer.text("compression", "");
  const unpack = await (UNPACKERS.get(compression) ?? layer.refuse("compression", '"zlib", "gzip" or "zstd"'))();
  try {
    return cellsOfBytes(await unpack(decodeBase64(data), 4 * count));
  } catch (cause) {
    const reason = messageOf(cause) || "it cannot be unpacked";
    throw new Error(`${holder.label} has broken ${compression || "base64"} data (${reason}).`, { cause });
  }
}

function cellsOfList(list: readonly unknown[], label: string): Uint32Array {
  return Uint32Array.from(list, (value, index) => {
    const cell = toNumber(value);
    if (isGid(cell)) return cell;
    throw new Error(complaint(`${label}: cell ${index}`, value, "a tile id of 32 bits"));
  });
}

function decodeBase64(text: string): Bytes {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at));
}

function cellsOfBytes(bytes: Bytes): Uint32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return new Uint32Array(bytes.length >> 2).map((_, index) => view.getUint32(4 * index, true));
}
