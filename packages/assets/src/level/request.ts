// What `loadTileLayer` asks of a format's reader, and what it gets back.

import type { MaskOptions, Point, Rect } from "hitmask/core";
import type { ImageFinder } from "../image/finder";
import type { EachFigure } from "./pieces";

/** A tile, an object or an IntGrid value, as the `filter` of `loadTileLayer` sees it. */
export interface MapTile {
  /** Tiled: the tile's id in its tileset, or an object's id. LDtk: the IntGrid value, or the tile's id. */
  id: number;
  /** Tiled: the class, or an object's name if it has none. LDtk: the IntGrid value's identifier. Else empty. */
  name: string;
  /** The name of its tileset, or empty if it has none. */
  tileset: string;
  /** Tiled: its custom properties, typed. LDtk: each of its enum tags, as true. */
  properties: Readonly<Record<string, unknown>>;
}

export interface LayerRequest {
  layer: string | number;
  level: string | undefined;
  filter: ((tile: MapTile) => boolean) | undefined;
  solid: "pixels" | "cells" | "shapes" | undefined;
  maskOptions: MaskOptions;
  images: ImageFinder;
  /** The map's address, if it has one. */
  url: URL | undefined;
}

export interface LayerContent {
  eachFigure: EachFigure;
  /** Where the layer's own (0, 0) lies in the map. It need not be a whole pixel. */
  offset: Point;
  /** All that shows of the layer, in its own pixels. Default: everything. */
  clip?: Rect;
}
