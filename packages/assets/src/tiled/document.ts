// Tiled saves the same things as JSON and as XML. The XML is put into the JSON's shape here, so that
// everything after this has one form to read.

import { checkLimit, show } from "../errors";
import { MAX_DEPTH } from "../limits";
import { parseDocument } from "../text/document";
import { Fields, isRecord } from "../text/fields";
import { childrenOf, XmlElement } from "../text/xml";

/** For each kind of file, a key that its JSON always has, and how its XML is read. */
const KINDS = {
  map: { telltale: "layers", convert: convertMap },
  tileset: { telltale: "tilewidth", convert: convertTileset },
  template: { telltale: "object", convert: convertTemplate },
};

export function parseTiled(bytes: Uint8Array, kind: keyof typeof KINDS): Fields {
  return tiledFields(parseDocument(bytes, `a Tiled ${kind}`), kind);
}

/** `document` is parsed JSON, or an XML root. */
export function tiledFields(document: unknown, kind: keyof typeof KINDS): Fields {
  const { telltale, convert } = KINDS[kind];
  const isXml = document instanceof XmlElement;
  if (isXml ? document.name === kind : isRecord(document) && telltale in document) {
    return new Fields(isXml ? convert(document) : document, `The ${kind}`);
  }
  const finding = isXml ? `the XML's root is ${show(document.name)}` : `the JSON has no ${show(telltale)}`;
  throw new Error(`This is not a Tiled ${kind}${kind === "map" ? " or an LDtk project" : ""}: ${finding}.`);
}

function convertMap(map: XmlElement): object {
  return { ...map.attributes, tilesets: childrenOf(map, "tileset").map(convertTileset), layers: convertLayers(map, 0) };
}

function convertTemplate(template: XmlElement): object {
  return { tileset: childrenOf(template, "tileset").at(0)?.attributes, object: convertObjects(template).at(0) };
}

function convertTileset(tileset: XmlElement): object {
  return {
    ...tileset.attributes,
    ...convertImage(tileset),
    tileoffset: childrenOf(tileset, "tileoffset").at(0)?.attributes,
    grid: childrenOf(tileset, "grid").at(0)?.attributes,
    tiles: childrenOf(tileset, "tile").map((tile) => ({
      ...tile.attributes,
      ...convertImage(tile),
      properties: convertProperties(tile, 0),
      objectgroup: { objects: childrenOf(tile, "objectgroup").flatMap(convertObjects) },
    })),
  };
}

function convertImage(owner: XmlElement): object {
  const image = childrenOf(owner, "image").at(0);
  if (!image) return {};
  const { source, trans, width, height } = image.attributes;
  const embedded = childrenOf(image, "data").map(({ text }) => `data:;base64,${text.trim()}`);
  return { image: source ?? embedded.at(0), transparentcolor: trans, imagewidth: width, imageheight: height };
}

function convertProperties(owner: XmlElement, depth: number): object[] {
  const properties = childrenOf(owner, "properties").flatMap((list) => childrenOf(list, "property"));
  return properties.map((property) => convertProperty(property, depth));
}

/** Text of several lines is the element's content. */
function convertProperty(property: XmlElement, depth: number): object {
  checkLimit(depth, MAX_DEPTH, "properties within properties");
  const { name, type, value } = property.attributes;
  if (type === "class") return { name, type, value: convertProperties(property, depth + 1) };
  if (type !== "list") return { name, type, value: value ?? property.text };
  return { name, type, value: childrenOf(property, "item").map((item) => convertProperty(item, depth + 1)) };
}

function convertObjects(owner: XmlElement): object[] {
  return childrenOf(owner, "object").map((object) => {
    const marks = childrenOf(object, "ellipse", "capsule", "point", "text").map(({ name }) => [name, true]);
    const lines = childrenOf(object, "polygon", "polyline").map((line) => [line.name, convertPoints(line)]);
    return {
      ...object.attributes,
      ...Object.fromEntries([...marks, ...lines]),
      properties: convertProperties(object, 0),
    };
  });
}

function convertPoints({ attributes: { points = "" } }: XmlElement): object[] {
  const numbers = points.match(/[^,\s]+/g) ?? [];
  return numbers.flatMap((x, at) => (at % 2 === 0 ? [{ x, y: numbers[at + 1] }] : []));
}

function convertLayers(parent: XmlElement, depth: number): object[] {
  checkLimit(depth, MAX_DEPTH, "groups within groups");
  return childrenOf(parent, "layer", "group", "objectgroup", "imagelayer").map((layer) => {
    if (layer.name === "layer") return { ...layer.attributes, type: "tilelayer", ...convertData(layer) };
    const layers = convertLayers(layer, depth + 1);
    return { ...layer.attributes, type: layer.name, layers, objects: convertObjects(layer) };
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
