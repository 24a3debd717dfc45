// An LDtk layer's figures: an IntGrid's cells, or tiles that were placed by hand or by rules.

import { type Mask, maskFromImage, type Pixels } from "hitmask/core";
import { checkLimit, complaint } from "../errors";
import { boxFigure, type Figure, pictureFigure } from "../level/figures";
import type { EachFigure } from "../level/pieces";
import type { LayerContent, LayerRequest } from "../level/request";
import { tileFigure } from "../level/tile";
import { MAX_CELLS } from "../limits";
import { Fields, toNumber } from "../text/fields";
import { findLayer } from "./project";

interface IntGrid {
  side: number;
  columns: number;
  /** Row by row. 0 is empty. */
  cells: Uint32Array;
  nameOf(value: number): string;
}

export async function readLdtkLayer(document: unknown, request: LayerRequest): Promise<LayerContent> {
  if (request.solid === "shapes")
    throw new Error('LDtk has no collision shapes, so solid must be "pixels" or "cells".');
  const project = new Fields(document, "The project");
  const { level, layer } = await findLayer(project, request);
  const defs = project.child("defs");
  const intGrid = layer.text("__type") === "IntGrid" ? readIntGrid(layer, defs) : undefined;
  // Where no rule has painted anything, the editor shows the cells.
  const wantsTiles = request.solid === "pixels" && layer.list("autoLayerTiles").length > 0;
  const eachFigure =
    intGrid && !wantsTiles ? cellsOf(intGrid, request) : await readTiles(layer, defs, intGrid, request);

  const offset = { x: layer.whole("__pxTotalOffsetX", 0), y: layer.whole("__pxTotalOffsetY", 0) };
  if (!level.has("pxWid")) return { eachFigure, offset };
  const clip = { x: -offset.x, y: -offset.y, width: level.size("pxWid"), height: level.size("pxHei") };
  return { eachFigure, offset, clip };
}

/** The layer or the tileset that the layer's `key` points to. */
function definitionOf(layer: Fields, key: string, definitions: Fields[]): Fields {
  const uid = layer.number(key);
  return definitions.find((entry) => entry.number("uid") === uid) ?? layer.refuse(key, "one that the project defines");
}

function readIntGrid(layer: Fields, defs: Fields): IntGrid {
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

  let names: Map<number, string> | undefined;
  const readNames = (): Map<number, string> => {
    const definition = definitionOf(layer, "layerDefUid", defs.children("layers", "Layer"));
    const values = definition.children("intGridValues", "Value");
    return new Map(values.map((entry, index) => [entry.size("value", index + 1), entry.text("identifier", "")]));
  };
  const nameOf = (value: number): string => {
    names ??= readNames();
    return names.get(value) ?? "";
  };
  return { side, columns, cells, nameOf };
}

function cellsOf({ side, columns, cells, nameOf }: IntGrid, { filter }: LayerRequest): EachFigure {
  const counts = (id: number): boolean => !filter || filter({ id, name: nameOf(id), tileset: "", properties: {} });
  const counted = new Set([...new Set(cells)].filter((id) => id !== 0 && counts(id)));
  const box = boxFigure(side, side);
  return (visit) =>
    cells.forEach((cell, index) => {
      if (counted.has(cell)) visit(box, (index % columns) * side, Math.floor(index / columns) * side);
    });
}

async function readTiles(
  layer: Fields,
  defs: Fields,
  intGrid: IntGrid | undefined,
  request: LayerRequest,
): Promise<EachFigure> {
  const all = ["gridTiles", "autoLayerTiles"].flatMap((key) => layer.children(key, `${layer.label}, tile`));
  if (all.length === 0) return () => {};
  const tileset = definitionOf(layer, "__tilesetDefUid", defs.children("tilesets", "Tileset"));
  const tiles = filterTiles(all, tileset, intGrid, request);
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

/** A tile of an IntGrid goes by the value of the cell that it lies in, so one filter serves for cells and pixels. */
function filterTiles(
  tiles: Fields[],
  tileset: Fields,
  intGrid: IntGrid | undefined,
  { filter }: LayerRequest,
): Fields[] {
  if (!filter) return tiles;
  const tags = tileset
    .children("enumTags", "Enum tag")
    .map((tag) => ({ name: tag.text("enumValueId"), ids: new Set(tag.list("tileIds").map(toNumber)) }));
  const answers = new Map<string, boolean>();
  return tiles.filter((tile) => {
    const tileId = tile.size("t");
    const id = intGrid ? valueAt(intGrid, pairOf(tile, "px")) : tileId;
    const key = `${tileId} ${id}`;
    if (!answers.has(key)) {
      const properties = Object.fromEntries(tags.filter(({ ids }) => ids.has(tileId)).map(({ name }) => [name, true]));
      answers.set(
        key,
        filter({ id, name: intGrid?.nameOf(id) ?? "", tileset: tileset.text("identifier", ""), properties }),
      );
    }
    return answers.get(key);
  });
}

function valueAt({ side, columns, cells }: IntGrid, place: Fields): number {
  const column = Math.floor(place.whole("x") / side);
  const row = Math.floor(place.whole("y") / side);
  return column >= 0 && column < columns ? (cells[row * columns + column] ?? 0) : 0;
}

/** Returns a function that gives each tile's figure, the same one for tiles that look the same. */
async function loadPictures(layer: Fields, tileset: Fields, request: LayerRequest): Promise<(tile: Fields) => Figure> {
  const image = await loadTilesetImage(layer, tileset, request);
  const side = tileset.side("tileGridSize");
  const cell = layer.side("__gridSize");
  const figures = new Map<string, Figure>();
  return (tile) => {
    const corner = pairOf(tile, "src");
    const bits = tile.size("f", 0);
    const key = `${corner.size("x")} ${corner.size("y")} ${bits}`;
    // A tile is mirrored about its cell, which may be of another size.
    const [flipX, flipY] = [bits & 1, (bits >> 1) & 1];
    const flipping = { a: flipX ? -1 : 1, b: 0, c: 0, d: flipY ? -1 : 1, e: flipX * cell, f: flipY * cell };
    const figure =
      figures.get(key) ??
      tileFigure((matrix) => [pictureFigure(cutTile(image, corner, side, request), matrix)], flipping);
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
