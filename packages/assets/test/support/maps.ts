// Writes Tiled maps in every form, and reads loaded pieces back as a set of pixels.
import { deflateSync, gzipSync } from "node:zlib";
import { maskToText } from "hitmask/core";

export const [H, V, D] = [0x80000000, 0x40000000, 0x20000000];
export const ENCODINGS = ["csv", "base64", "zlib", "gzip"];

export function encode(cells, how) {
  if (how === "csv") return { data: cells };
  const bytes = Buffer.from(Uint32Array.from(cells).buffer);
  const compress = { zlib: deflateSync, gzip: gzipSync }[how];
  return { encoding: "base64", compression: compress && how, data: (compress?.(bytes) ?? bytes).toString("base64") };
}

/** A map of 3×3 cells and tiles, with the layer "Ground" and the tileset tiles.png. */
export function mapOf(layer, { tileset, ...map } = {}) {
  return {
    orientation: "orthogonal",
    tilewidth: 3,
    tileheight: 3,
    tilesets: [{ firstgid: 1, name: "tiles", image: "tiles.png", tilewidth: 3, tileheight: 3, ...tileset }],
    layers: [{ type: "tilelayer", name: "Ground", width: layer.data?.length, height: 1, ...layer }],
    ...map,
  };
}

function element(name, attributes, ...children) {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `<${name}${given.map(([key, value]) => ` ${key}="${value}"`).join("")}>\n${children.flat().join("\n")}</${name}>`;
}

export function tilesetXml({ image, transparentcolor, tileoffset, tiles = [], ...tileset }) {
  const imageXml = (source) => (source ? element("image", { source, trans: transparentcolor?.slice(1) }) : "");
  const tilesXml = tiles.map(({ image, ...tile }) => element("tile", tile, imageXml(image)));
  return element("tileset", tileset, tileoffset ? element("tileoffset", tileoffset) : "", imageXml(image), tilesXml);
}

function layerXml({ type, layers, data, chunks, encoding = "csv", compression, ...layer }) {
  if (type === "group") return element("group", layer, layers.map(layerXml));
  const content = chunks?.map(({ data, ...chunk }) => element("chunk", chunk, String(data))) ?? String(data);
  return element("layer", layer, element("data", { encoding, compression }, content));
}

export function mapXml({ tilesets, layers, ...map }) {
  return element("map", map, tilesets.map(tilesetXml), layers.map(layerXml));
}

/** Each solid pixel as "x,y" in the map, sorted. */
export function solidPixels(pieces) {
  const pixelsOf = ({ mask, x, y }) =>
    maskToText(mask)
      .split("\n")
      .flatMap((row, down) => [...row.matchAll(/#/g)].map(({ index }) => `${x + index},${y + down}`));
  return pieces.flatMap(pixelsOf).sort();
}
