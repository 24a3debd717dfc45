// A Tiled layer's figures.

import { mapFewAtOnce } from "../files/few-at-once";
import { boxFigure, type Figure, polygonFigure } from "../level/figures";
import { IDENTITY } from "../level/matrix";
import type { EachFigure } from "../level/pieces";
import type { LayerContent, LayerRequest } from "../level/request";
import { tileFigure } from "../level/tile";
import type { Fields } from "../text/fields";
import { readBlocks } from "./cells";
import { idOf } from "./gid";
import { type Grid, gridOf } from "./grid";
import { findLayer } from "./layer";
import { readObjects } from "./objects";
import { Tilesets } from "./tilesets";

export async function readTiledLayer(map: Fields, request: LayerRequest): Promise<LayerContent> {
  const grid = gridOf(map);
  const { type, fields, offset } = findLayer(map, request.layer);
  const tilesets = new Tilesets(map.children("tilesets", "Tileset"), request);
  const read = type === "objectgroup" ? readObjects : readTiles;
  return { eachFigure: await read(fields, grid, tilesets, request), offset };
}

async function readTiles(layer: Fields, grid: Grid, tilesets: Tilesets, request: LayerRequest): Promise<EachFigure> {
  const { filter, solid } = request;
  const blocks = await readBlocks(layer);
  const used = new Set<number>();
  for (const { cells } of blocks) {
    for (const gid of cells) if (idOf(gid) !== 0) used.add(gid);
  }

  // The filter is asked once about each tile, in the order of their ids.
  const counted = new Set([...used].map(idOf).sort((p, q) => p - q));
  if (filter) {
    for (const gid of counted) {
      const { tileset, id } = await tilesets.find(gid);
      if (!filter(tileset.describe(id))) counted.delete(gid);
    }
  }

  const tiles = new Map<number, Figure>();
  const gids = solid === "cells" ? [] : [...used].filter((gid) => counted.has(idOf(gid)));
  await mapFewAtOnce(gids, async (gid) => tiles.set(gid, await figureOfTile(gid, grid, tilesets)));
  // Cells keep an anchor's half pixels, or there would be cracks between them. Pictures are moved to whole ones.
  const cellFigures = [0, -0.5].map((x) => [0, -0.5].map((y) => figureOfCell(grid, x, y)));

  return (visit) => {
    for (const { x, y, width, cells } of blocks) {
      cells.forEach((gid, index) => {
        if (!counted.has(idOf(gid))) return;
        const anchor = grid.anchorOf(x + (index % width), y + Math.floor(index / width));
        const left = Math.ceil(anchor.x);
        const bottom = Math.ceil(anchor.y);
        visit(tiles.get(gid) ?? cellFigures[2 * (left - anchor.x)][2 * (bottom - anchor.y)], left, bottom);
      });
    }
  };
}

function figureOfCell({ outline }: Grid, x: number, y: number): Figure {
  const corners = outline.map((corner) => ({ x: corner.x + x, y: corner.y + y }));
  return tileFigure(() => [polygonFigure(corners)], IDENTITY);
}

/** A tile has its own size, unless its tileset scales it to the grid. */
async function figureOfTile(gid: number, grid: Grid, tilesets: Tilesets): Promise<Figure> {
  const { tileset, id } = await tilesets.find(gid);
  const solid = await tileset.solidOf(id);
  if (solid.width === 0 || solid.height === 0) return boxFigure(0, 0);
  const box = tileset.fields.text("tilerendersize", "tile") === "grid" ? grid : solid;
  return tileFigure(solid.figures, tileset.fitting(solid, box, gid, grid));
}
