// A Tiled layer's figures.

import { show } from "../errors";
import { mapFewAtOnce } from "../files/few-at-once";
import { boxFigure, type Figure } from "../level/figures";
import { chain, IDENTITY, translation } from "../level/matrix";
import type { EachFigure } from "../level/pieces";
import type { LayerContent, LayerRequest } from "../level/request";
import { flipping, type Size, tileFigure } from "../level/tile";
import type { Fields } from "../text/fields";
import { readBlocks } from "./cells";
import { flipsOf, idOf } from "./gid";
import { findLayer } from "./layer";
import { readObjects } from "./objects";
import type { Tileset } from "./tileset";
import { Tilesets } from "./tilesets";

export async function readTiledLayer(map: Fields, request: LayerRequest): Promise<LayerContent> {
  const orientation = map.text("orientation", "orthogonal");
  if (orientation !== "orthogonal") {
    throw new Error(`The map is ${show(orientation)}, but only orthogonal maps are supported.`);
  }
  const cell = { width: map.side("tilewidth"), height: map.side("tileheight") };
  const { type, fields, offset } = findLayer(map, request.layer);
  const tilesets = new Tilesets(map.children("tilesets", "Tileset"), request);
  const eachFigure = await (type === "objectgroup"
    ? readObjects(fields, tilesets, request)
    : readTiles(fields, cell, tilesets, request));
  return { eachFigure, offset };
}

async function readTiles(layer: Fields, cell: Size, tilesets: Tilesets, request: LayerRequest): Promise<EachFigure> {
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

  const box = boxFigure(cell.width, cell.height);
  const figures = new Map<number, Figure>();
  const gids = [...used].filter((gid) => counted.has(idOf(gid)));
  await mapFewAtOnce(gids, async (gid) => {
    figures.set(gid, solid === "cells" ? box : await figureInCell(gid, await tilesets.find(gid), cell));
  });

  return (visit) => {
    for (const { x, y, width, cells } of blocks) {
      cells.forEach((gid, index) => {
        const figure = figures.get(gid);
        if (figure) visit(figure, (x + (index % width)) * cell.width, (y + Math.floor(index / width)) * cell.height);
      });
    }
  };
}

/** A tile of any size stands on its cell's bottom left corner, shifted by its tileset's offset. */
async function figureInCell(gid: number, tile: { tileset: Tileset; id: number }, cell: Size): Promise<Figure> {
  const { fields } = tile.tileset;
  const solid = await tile.tileset.solidOf(tile.id);
  const fitsCell = solid.width === cell.width && solid.height === cell.height;
  if (!fitsCell && fields.text("tilerendersize", "tile") === "grid") {
    throw new Error(`${fields.label} scales its tiles to the grid (Tile Render Size), which is not supported.`);
  }
  const flips = flipsOf(gid);
  const offset = fields.child("tileoffset");
  const top = cell.height - (flips.transpose ? solid.width : solid.height);
  const standing = translation(offset.whole("x", 0), top + offset.whole("y", 0));
  return tileFigure(solid.figures(IDENTITY), chain(flipping(solid, flips), standing));
}
