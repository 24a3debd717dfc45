// Tiled saves the same things as JSON and as XML. The XML is put into the JSON's shape here, so that
// everything after this has one form to read.

import { checkLimit, show } from "../errors";
import { MAX_GROUP_DEPTH } from "../limits";
import { decodeText, trimText } from "../text/decode";
import { Fields, isRecord } from "../text/fields";
import { parseJson } from "../text/json";
import { childrenOf, parseXmlRoot, type XmlElement } from "../text/xml";

export function parseTiled(bytes: Uint8Array, kind: "map" | "tileset"): Fields {
  const text = trimText(decodeText(bytes));
  const refuse = (finding: string): never => {
    throw new Error(`This is not a Tiled ${kind}: ${finding}.`);
  };
  if (text.startsWith("<")) {
    const root = parseXmlRoot(text);
    if (root.name !== kind) refuse(`the XML's root is ${show(root.name)}`);
    return new Fields(kind === "map" ? convertMap(root) : convertTileset(root), `The ${kind}`);
  }
  if (!text.startsWith("{")) refuse(`it is neither JSON nor XML, and starts with ${show(text.slice(0, 30))}`);
  const json = parseJson(text);
  const telltale = kind === "map" ? "layers" : "tilewidth";
  if (!isRecord(json) || !(telltale in json)) refuse(`the JSON has no ${show(telltale)}`);
  return new Fields(json, `The ${kind}`);
}

function convertMap(map: XmlElement): object {
  return { ...map.attributes, tilesets: childrenOf(map, "tileset").map(convertTileset), layers: convertLayers(map, 0) };
}

function convertTileset(tileset: XmlElement): object {
  return {
    ...tileset.attributes,
    ...convertImage(tileset),
    tileoffset: childrenOf(tileset, "tileoffset").at(0)?.attributes,
    tiles: childrenOf(tileset, "tile").map((tile) => ({ ...tile.attributes, ...convertImage(tile) })),
  };
}

function convertImage(owner: XmlElement): object {
  const image = childrenOf(owner, "image").at(0);
  if (!image) return {};
  const embedded = childrenOf(image, "data").map(({ text }) => `data:;base64,${text.trim()}`);
  return { image: image.attributes.source ?? embedded.at(0), transparentcolor: image.attributes.trans };
}

function convertLayers(parent: XmlElement, depth: number): object[] {
  checkLimit(depth, MAX_GROUP_DEPTH, "groups within groups");
  return childrenOf(parent, "layer", "group", "objectgroup", "imagelayer").map((layer) => {
    if (layer.name === "layer") return { ...layer.attributes, type: "tilelayer", ...convertData(layer) };
    return { ...layer.attributes, type: layer.name, layers: convertLayers(layer, depth + 1) };
  });
}

function convertData(layer: XmlElement): object {
  const data = childrenOf(layer, "data").at(0);
  if (!data) return {};
  const { encoding, compression } = data.attributes;
  const cellsOf = (holder: XmlElement): string | string[] =>
    encoding ? holder.text : childrenOf(holder, "tile").map((tile) => tile.attributes.gid ?? "0");
  const chunks = childrenOf(data, "chunk").map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk) }));
  // An infinite map's layer has no chunks while it is empty.
  const isEmpty = data.text.trim() === "" && childrenOf(data, "tile").length === 0;
  return { encoding, compression, ...(chunks.length > 0 || isEmpty ? { chunks } : { data: cellsOf(data) }) };
}
