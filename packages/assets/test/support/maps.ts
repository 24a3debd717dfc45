// Writes Tiled maps in every form, and reads loaded pieces back as a set of pixels.
import { deflateSync, gzipSync } from "node:zlib";
import { maskToText } from "hitmask/core";

export const [H, V, D, HEX] = [0x80000000, 0x40000000, 0x20000000, 0x10000000];
export const ENCODINGS = ["csv", "base64", "zlib", "gzip"];

/** A layer of 8×4 cells as Tiled 1.8 compressed it, and the cells that hold the tile 1. */
export const ZSTD = {
  data: "KLUv/SCAnQAAKAEAAQEBBQB2pRwVHgCxc68NsA==",
  picture: "#......#/#......#/##....##/########",
};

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

function propertiesXml(properties = []) {
  const propertyXml = (property) =>
    typeof property.value === "object"
      ? element("property", { ...property, value: undefined }, propertiesXml(membersOf(property.value)))
      : element("property", property);
  const membersOf = (value) => Object.entries(value).map(([name, value]) => ({ name, type: "int", value }));
  return element("properties", {}, properties.map(propertyXml));
}

export function objectXml({ ellipse, capsule, point, text, polygon, polyline, properties, ...object }) {
  const marks = Object.entries({ ellipse, capsule, point, text }).filter(([, isSet]) => isSet);
  const lines = Object.entries({ polygon, polyline }).filter(([, points]) => points);
  return element(
    "object",
    object,
    propertiesXml(properties),
    marks.map(([name]) => element(name, {})),
    lines.map(([name, points]) => element(name, { points: points.map(({ x, y }) => `${x},${y}`).join(" ") })),
  );
}

export function tilesetXml({ image, transparentcolor, tileoffset, grid, tiles = [], ...tileset }) {
  const imageXml = (source) => (source ? element("image", { source, trans: transparentcolor?.slice(1) }) : "");
  const tilesXml = tiles.map(({ image, properties, objectgroup, ...tile }) => {
    const shapes = objectgroup ? element("objectgroup", {}, objectgroup.objects.map(objectXml)) : "";
    return element("tile", tile, propertiesXml(properties), imageXml(image), shapes);
  });
  const parts = Object.entries({ tileoffset, grid }).map(([name, part]) => (part ? element(name, part) : ""));
  return element("tileset", tileset, parts, imageXml(image), tilesXml);
}

function layerXml({ type, layers, objects, data, chunks, encoding = "csv", compression, ...layer }) {
  if (type === "group") return element("group", layer, layers.map(layerXml));
  if (type === "objectgroup") return element(type, layer, objects.map(objectXml));
  const content = chunks?.map(({ data, ...chunk }) => element("chunk", chunk, String(data))) ?? String(data);
  return element("layer", layer, element("data", { encoding, compression }, content));
}

export function mapXml({ tilesets, layers, ...map }) {
  return element("map", map, tilesets.map(tilesetXml), layers.map(layerXml));
}

/** Each solid pixel as "x,y" in the map, sorted. */
export function solidPixels(pieces) {
  return pieces.flatMap(({ mask, x, y }) => pixelsOf(maskToText(mask).replaceAll("\n", "/"), x, y)).sort();
}

/** The solid pixels of a picture, as `solidPixels` lists them. */
export function pixelsOf(picture, left = 0, top = 0) {
  const inRow = (row, down) => [...row.matchAll(/#/g)].map(({ index }) => `${left + index},${top + down}`);
  return picture.split("/").flatMap(inRow).sort();
}
