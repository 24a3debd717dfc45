import type { Mask, MaskOptions, Point } from "hitmask/core";
import { complaint, inFile, show } from "../errors";
import { isSource, nameOf, readSource, type Source } from "../files/source";
import { ImageFinder } from "../image/finder";
import type { ImageSource } from "../image/load";
import { readLdtkLayer } from "../ldtk/layer";
import { isLdtk } from "../ldtk/project";
import { MAX_NUMBER } from "../limits";
import { maskOptionsOf } from "../options";
import { parseDocument } from "../text/document";
import { isRecord } from "../text/fields";
import { tiledFields } from "../tiled/document";
import { readTiledLayer } from "../tiled/load";
import { paintPieces } from "./pieces";
import type { MapTile } from "./request";

/**
 * Loads a layer of a Tiled map or of an LDtk level, as pieces of at most 4,096 pixels a side. Each piece
 * has origin 0, and `x` and `y` give its corner's place in the map or the level.
 */
export async function loadTileLayer(
  options: MaskOptions & {
    /** A Tiled map or an LDtk project: its file, its parsed JSON, or its entry in Phaser's tilemap cache. */
    map: Source | object;
    /** A name, a path through groups such as "Cave/Ground", or Tiled's layer id. */
    layer: string | number;
    /** LDtk: the level's identifier. It is not needed where there is one level. */
    level?: string;
    /** Where an image is, by the name that the map gives it. On undefined, it is looked for beside the map. */
    image?: (name: string) => ImageSource | undefined;
    /** Which tiles or objects count. Default: all. */
    filter?: (tile: MapTile) => boolean;
    /**
     * The tile's picture, its whole cell, or Tiled's collision shapes. The last two load no image.
     * Default: "pixels", but "cells" for an LDtk IntGrid.
     */
    solid?: "pixels" | "cells" | "shapes";
  },
): Promise<Array<{ mask: Mask; x: number; y: number }>> {
  const maskOptions = maskOptionsOf(options, "an object with map and layer");
  const { map, layer, level, image, filter, solid } = options;
  const isMap = isSource(map) || (isRecord(map) && !(map instanceof Promise));
  check("map", map, isMap, "a path, a URL, bytes, a Blob or parsed JSON");
  check("layer", layer, typeof layer === "string" || Number.isInteger(layer), "a layer's name or id");
  check("level", level, level === undefined || typeof level === "string", "a level's identifier");
  check("image", image, image === undefined || typeof image === "function", "a function from a name to an image");
  check("filter", filter, filter === undefined || typeof filter === "function", "a function of a tile");
  check("solid", solid, [undefined, "pixels", "cells", "shapes"].includes(solid), '"pixels", "cells" or "shapes"');

  return inFile(nameOf(map, "The map"), async () => {
    const file = isSource(map) ? await readSource(map) : undefined;
    const document = file ? parseDocument(file.bytes, "a Tiled map or an LDtk project") : unwrap(map);
    const request = { layer, level, filter, solid, maskOptions, images: new ImageFinder(image), url: file?.url };
    const { eachFigure, offset, clip } = await (isLdtk(document)
      ? readLdtkLayer(document, request)
      : readTiledLayer(tiledFields(document, "map"), request));
    return paintPieces(eachFigure, clip).map(({ mask, x, y }) => ({ mask, ...checkPlace(x + offset.x, y + offset.y) }));
  });
}

function check(name: string, value: unknown, isValid: boolean, expected: string): void {
  if (!isValid) throw new TypeError(complaint(name, value, expected));
}

/** Phaser's tilemap cache keeps the JSON as `data`, beside its `format`. */
function unwrap(map: unknown): unknown {
  if (!isRecord(map) || !("format" in map && "data" in map)) return map;
  if (isRecord(map.data)) return map.data;
  throw new Error(`This cache entry holds ${show(map.data)}, and not the JSON of a Tiled map.`);
}

function checkPlace(x: number, y: number): Point {
  if (Math.max(Math.abs(x), Math.abs(y)) <= MAX_NUMBER) return { x, y };
  throw new RangeError(`The layer has tiles at (${x}, ${y}), but must lie within ±${MAX_NUMBER}.`);
}
