// An LDtk layer's figures: an IntGrid's cells, or the tiles of a tile layer or an auto layer.

import { type Mask, maskFromImage, type Pixels } from "hitmask/core";
import { checkLimit, complaint } from "../errors";
import { boxFigure, type Figure, pictureFigure } from "../level/figures";
import { IDENTITY } from "../level/matrix";
import type { EachFigure } from "../level/pieces";
import type { LayerContent, LayerRequest } from "../level/request";
import { flipping, tileFigure } from "../level/tile";
import { MAX_CELLS } from "../limits";
import { Fields, toNumber } from "../text/fields";
import { findLayer } from "./project";

export async function readLdtkLayer(document: unknown, request: LayerRequest): Promise<LayerContent> {
  if (request.solid === "shapes")
    throw new Error('LDtk has no collision shapes, so solid must be "pixels" or "cells".');
  const project = new Fields(document, "The project");
  const layer = await findLayer(project, request);
  const read = layer.text("__type") === "IntGrid" ? readIntGrid : readTiles;
  return {
    eachFigure: await read(layer, project.child("defs"), request),
    offset: { x: layer.number("__pxTotalOffsetX", 0), y: layer.number("__pxTotalOffsetY", 0) },
  };
}

/** The layer or the tileset that the layer's `key` points to. */
function definitionOf(layer: Fields, key: string, definitions: Fields[]): Fields {
  const uid = layer.number(key);
  return definitions.find((entry) => entry.number("uid") === uid) ?? layer.refuse(key, "one that the project defines");
}

function readIntGrid(layer: Fields, defs: Fields, { filter }: LayerRequest): EachFigure {
  const side = layer.side("__gridSize");
  const columns = layer.size("__cWid");
  const rows = layer.size("__cHei");
  checkLimit(columns * rows, MAX_CELLS, "cells in the layer");
  if (!layer.has("intGridCsv")) layer.refuse("intGridCsv", "a list. Save the project with LDtk 0.8 or later");
  const cells = Uint32Array.from(layer.list("intGridCsv"), (value, index) => {
    const cell = toNumber(value);
    if (cell === cell >>> 0) return cell;
    throw new Error(complaint(`${layer.label}: cell ${index}`, value, "a whole number, 0 or more"));
  });
  if (cells.length !== columns * rows) {
    throw new Error(`${layer.label} has ${cells.length} cells, but must have ${columns}×${rows}.`);
  }

  const counted = new Set(cells);
  counted.delete(0);
  if (filter) {
    const values = definitionOf(layer, "layerDefUid", defs.children("layers", "Layer")).children(
      "intGridValues",
      "Value",
    );
    const names = new Map(values.map((entry, index) => [entry.size("value", index + 1), entry.text("identifier", "")]));
    for (const id of counted) {
      if (!filter({ id, name: names.get(id) ?? "", tileset: "", properties: {} })) counted.delete(id);
    }
  }

  const box = boxFigure(side, side);
  return (visit) =>
    cells.forEach((cell, index) => {
      if (counted.has(cell)) visit(box, (index % columns) * side, Math.floor(index / columns) * side);
    });
}

async function readTiles(layer: Fields, defs: Fields, request: LayerRequest): Promise<EachFigure> {
  const all = ["gridTiles", "autoLayerTiles"].flatMap((key) => layer.children(key, `${layer.label}, tile`));
  if (all.length === 0) return () => {};
  const tileset = definitionOf(layer, "__tilesetDefUid", defs.children("tilesets", "Tileset"));
  const tiles = filterTiles(all, tileset, request);
  if (tiles.length === 0) return () => {};

  const side = layer.side("__gridSize");
  const box = boxFigure(side, side);
  const figureOf = request.solid === "cells" ? () => box : await loadPictures(layer, tileset, request);
  const placed = tiles.map((tile) => ({ figure: figureOf(tile), place: pairOf(tile, "px") }));
  return (visit) => {
    for (const { figure, place } of placed) visit(figure, place.whole("x"), place.whole("y"));
  };
}

function pairOf(tile: Fields, key: string): Fields {
  const [x, y] = tile.list(key);
  return new Fields({ x, y }, tile.label, `${key}.`);
}

function filterTiles(tiles: Fields[], tileset: Fields, { filter }: LayerRequest): Fields[] {
  if (!filter) return tiles;
  const tags = tileset
    .children("enumTags", "Enum tag")
    .map((tag) => ({ name: tag.text("enumValueId"), ids: new Set(tag.list("tileIds").map(toNumber)) }));
  const counts = (id: number): boolean => {
    const properties = Object.fromEntries(tags.filter(({ ids }) => ids.has(id)).map(({ name }) => [name, true]));
    return filter({ id, name: "", tileset: tileset.text("identifier", ""), properties });
  };
  const counted = new Set([...new Set(tiles.map((tile) => tile.size("t")))].filter(counts));
  return tiles.filter((tile) => counted.has(tile.size("t")));
}

/** Returns a function that gives each tile's figure, the same one for tiles that look the same. */
async function loadPictures(layer: Fields, tileset: Fields, request: LayerRequest): Promise<(tile: Fields) => Figure> {
  const image = await loadTilesetImage(layer, tileset, request);
  const side = tileset.side("tileGridSize");
  const figures = new Map<string, Figure>();
  return (tile) => {
    const corner = pairOf(tile, "src");
    const bits = tile.size("f", 0);
    const key = `${corner.size("x")} ${corner.size("y")} ${bits}`;
    const flips = { transpose: false, flipX: (bits & 1) !== 0, flipY: (bits & 2) !== 0 };
    const figure =
      figures.get(key) ??
      tileFigure(
        [pictureFigure(cutTile(image, corner, side, request), IDENTITY)],
        flipping({ width: side, height: side }, flips),
      );
    figures.set(key, figure);
    return figure;
  };
}

function loadTilesetImage(layer: Fields, tileset: Fields, request: LayerRequest): Promise<Pixels> {
  const { images, maskOptions, url } = request;
  const path = layer.text("__tilesetRelPath", tileset.text("relPath", ""));
  if (path !== "") return images.find({ name: path, beside: url }, maskOptions);
  // An atlas that is built into the editor has a name, but no file.
  const name = tileset.text("embedAtlas", tileset.text("identifier", ""));
  const given = images.findGiven(name, maskOptions);
  if (given) return given;
  throw new Error(`${layer.label} has tiles of "${name}", which has no image file. Give \`image\`, or solid: "cells".`);
}

/** The last tiles of a row or a column may reach past the image's edge. */
function cutTile(image: Pixels, corner: Fields, side: number, { maskOptions }: LayerRequest): Mask {
  const x = corner.size("x");
  const y = corner.size("y");
  if (x >= image.width || y >= image.height) {
    throw new Error(`${corner.label} is at (${x}, ${y}), outside its ${image.width}×${image.height} image.`);
  }
  const rect = { x, y, width: Math.min(side, image.width - x), height: Math.min(side, image.height - y) };
  return maskFromImage(image, { ...maskOptions, rect });
}
