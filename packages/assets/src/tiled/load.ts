import type { Mask, MaskOptions } from "hitmask/core";
import { complaint, inFile, show } from "../errors";
import { isAddress, nameOf, readSource, type UrlLike } from "../files/source";
import { MAX_NUMBER, MAX_SIDE } from "../limits";
import { maskOptionsOf } from "../options";
import type { Fields } from "../text/fields";
import { type Block, readBlocks } from "./cells";
import { parseTiled } from "./document";
import { findTileLayer } from "./layer";
import { type EachTile, paintPieces } from "./pieces";
import { idOf, Tile } from "./tile";
import { loadPictures, type MapContext, type Picture } from "./tilesets";

/**
 * Loads a tile layer of an orthogonal Tiled map, JSON or TMX, as pieces of at most 4,096 pixels a side. Each piece has
 * origin 0, and `x` and `y` give its corner's place in the map. `layer` is a name, or a path such as "Level/Ground".
 */
export async function loadTileLayer(
  options: MaskOptions & { map: string | UrlLike; layer: string },
): Promise<Array<{ mask: Mask; x: number; y: number }>> {
  const maskOptions = maskOptionsOf(options, "an object with map and layer");
  if (!isAddress(options.map)) throw new TypeError(complaint("map", options.map, "a path or a URL"));
  if (typeof options.layer !== "string") throw new TypeError(complaint("layer", options.layer, "a layer's name"));

  return inFile(nameOf(options.map, "The map"), async () => {
    const { bytes, url } = await readSource(options.map);
    const map = parseTiled(bytes, "map");
    const context = { url, options: maskOptions, ...readGrid(map) };
    const { fields, offset } = findTileLayer(map, options.layer);
    const blocks = await readBlocks(fields);
    const tiles = await loadTiles(map, blocks, context);
    return paintPieces(walkTiles(blocks, tiles, context)).map(({ mask, x, y }) => {
      const piece = { mask, x: x + offset.x, y: y + offset.y };
      if (Math.max(Math.abs(piece.x), Math.abs(piece.y)) <= MAX_NUMBER) return piece;
      throw new RangeError(`The layer has tiles at (${piece.x}, ${piece.y}), but must lie within ±${MAX_NUMBER}.`);
    });
  });
}

function readGrid(map: Fields): { cellWidth: number; cellHeight: number } {
  const orientation = map.text("orientation", "orthogonal");
  if (orientation !== "orthogonal") {
    throw new Error(`The map is ${show(orientation)}, but only orthogonal maps are supported.`);
  }
  const sideOf = (key: string): number => {
    const side = map.size(key);
    return side >= 1 && side <= MAX_SIDE ? side : map.refuse(key, `from 1 to ${MAX_SIDE}`);
  };
  return { cellWidth: sideOf("tilewidth"), cellHeight: sideOf("tileheight") };
}

/** A tile for each different cell that is not empty. */
async function loadTiles(map: Fields, blocks: Block[], context: MapContext): Promise<Map<number, Tile>> {
  const used = new Set<number>();
  for (const { cells } of blocks) {
    for (const cell of cells) if (idOf(cell) !== 0) used.add(cell);
  }
  const pictures = await loadPictures(map, [...new Set([...used].map(idOf))], context);
  return new Map([...used].map((cell) => [cell, new Tile(cell, pictures.get(idOf(cell)) as Picture, context.options)]));
}

function walkTiles(blocks: Block[], tiles: Map<number, Tile>, { cellWidth, cellHeight }: MapContext): EachTile {
  return (visit) => {
    for (const { x, y, width, cells } of blocks) {
      cells.forEach((cell, index) => {
        const tile = tiles.get(cell);
        if (!tile) return;
        const column = x + (index % width);
        const row = y + Math.floor(index / width);
        visit(tile, column * cellWidth + tile.left, (row + 1) * cellHeight + tile.top);
      });
    }
  };
}
