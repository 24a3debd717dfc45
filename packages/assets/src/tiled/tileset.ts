// A Tiled tileset: one image that is cut into a grid, or a collection in which each tile names its own.

import { invertMask, type Mask, type Matrix, maskFromImage, type Pixels, place, type Rect, stamp } from "hitmask/core";
import { inFile, show } from "../errors";
import { mapFewAtOnce } from "../files/few-at-once";
import { cornersOf, type Figure, pictureFigure, polygonFigure } from "../level/figures";
import { chain, IDENTITY, scaling, translation } from "../level/matrix";
import type { LayerRequest, MapTile } from "../level/request";
import type { Size } from "../level/tile";
import { Fields, isRecord } from "../text/fields";
import { flipping } from "./gid";
import { type Grid, isometric } from "./grid";
import { classOf, propertiesOf } from "./properties";
import { shapeFigures } from "./shapes";
import { type Instance, templatesBeside } from "./templates";

/** What is solid of one tile. */
export interface TileSolid extends Size {
  /** The matrix starts from the tile's own pixels. */
  figures(matrix: Matrix): Figure[];
}

/** The file of a tileset that is not embedded in its map. */
export interface TilesetFile {
  name: string;
  url: URL;
}

export class Tileset {
  readonly name: string;
  readonly fields: Fields;
  private readonly isCollection: boolean;
  private entries: Map<number, Fields> | undefined;
  private readonly solids = new Map<number, Promise<TileSolid>>();
  private readonly complete: (shape: Fields) => Promise<Instance>;

  constructor(
    fields: Fields,
    private readonly request: LayerRequest,
    private readonly file?: TilesetFile,
  ) {
    this.name = fields.text("name", "");
    this.fields = fields.called(`Tileset ${show(this.name)}`);
    this.isCollection = !fields.has("image");
    this.complete = templatesBeside(file?.url ?? request.url);
  }

  describe(id: number): MapTile {
    const entry = this.entryOf(id);
    // Before Tiled 1.2, JSON kept the tiles' properties in a table of their own.
    const early = this.fields.child("tileproperties");
    const properties = { ...propertiesOf(early, String(id)), ...propertiesOf(entry) };
    return { id, name: classOf(entry), tileset: this.name, properties };
  }

  solidOf(id: number): Promise<TileSolid> {
    const read = (): Promise<TileSolid> => this.readSolid(id);
    const solid = this.solids.get(id) ?? (this.file ? inFile(this.file.name, read) : read());
    this.solids.set(id, solid);
    return solid;
  }

  /** From a tile's own pixels to a box whose bottom left is at (0, 0): sized, flipped, and shifted by the offset. */
  fitting(tile: Size, box: Size, gid: number, grid: Grid): Matrix {
    const stretch = [box.width / tile.width, box.height / tile.height];
    const keepsAspect = this.fields.text("fillmode", "") === "preserve-aspect-fit";
    const [scaleX, scaleY] = keepsAspect ? stretch.fill(Math.min(...stretch)) : stretch;
    const offset = this.fields.child("tileoffset");
    return chain(
      translation(-tile.width / 2, -tile.height / 2),
      scaling(scaleX, scaleY),
      flipping(gid, box, grid),
      translation(offset.whole("x", 0) * scaleX, offset.whole("y", 0) * scaleY),
    );
  }

  private async readSolid(id: number): Promise<TileSolid> {
    const { solid = "pixels" } = this.request;
    if (solid === "pixels") {
      const picture = await this.loadPicture(id);
      return { width: picture.width, height: picture.height, figures: (matrix) => [pictureFigure(picture, matrix)] };
    }
    const entry = this.entryOf(id);
    const sideOf = (key: string): number =>
      (this.isCollection && (entry.size(key, 0) || entry.size(`image${key}`, 0))) || this.fields.side(`tile${key}`);
    const size = { width: sideOf("width"), height: sideOf("height") };
    if (solid === "cells") {
      return { ...size, figures: (matrix) => [polygonFigure(cornersOf({ x: 0, y: 0, ...size }, matrix))] };
    }
    const objects = entry.child("objectgroup").children("objects", `${entry.label}, shape`);
    const shapes = await mapFewAtOnce(objects, this.complete);
    const projection = shapeProjectionOf(this.fields.child("grid"), size);
    return { ...size, figures: (matrix) => shapes.flatMap(({ fields }) => shapeFigures(fields, projection, matrix)) };
  }

  private async loadPicture(id: number): Promise<Mask> {
    const { fields, isCollection, file } = this;
    const { images, maskOptions, url } = this.request;
    const owner = isCollection ? this.entryOf(id) : fields;
    const transparentColor = transparentColorOf(owner);
    const options = { ...maskOptions, colorKey: transparentColor ?? maskOptions.colorKey };
    const mayBeNamesake = !isCollection && file !== undefined;
    const image = await images.find({ name: owner.text("image"), beside: file?.url ?? url, mayBeNamesake }, options);

    const rect = isCollection ? partOfImage(owner, image) : cellOfGrid(fields, image, id);
    const picture = maskFromImage(image, { ...options, rect, originX: 0, originY: 0 });
    if (maskOptions.colorKey !== undefined && maskOptions.colorKey !== options.colorKey) {
      const keyed = maskFromImage(image, { ...maskOptions, rect, originX: 0, originY: 0 });
      stamp(place(picture, { x: 0, y: 0 }), place(invertMask(keyed), { x: 0, y: 0 }), false);
    }
    return picture;
  }

  /** A tile of a grid has an entry only where there is something to say of it. */
  private entryOf(id: number): Fields {
    const { fields } = this;
    this.entries ??= entriesById(fields);
    const entry = this.entries.get(id);
    if (!entry && this.isCollection) throw new Error(`${fields.label} has no tile ${id}, which the layer uses.`);
    const label = `${fields.label}, tile ${id}`;
    return entry?.called(label) ?? new Fields({}, label);
  }
}

/** Where a tileset's own grid is isometric, on any map, its shapes are slanted to a diamond at the tile's foot. */
function shapeProjectionOf(grid: Fields, tile: Size): Matrix {
  if (grid.text("orientation", "") !== "isometric") return IDENTITY;
  const diamond = { width: grid.side("width"), height: grid.side("height") };
  return chain(isometric(diamond, 1).projection, translation(0, tile.height - diamond.height));
}

/** The tiles are a list, and before Tiled 1.2 an object by id. */
function entriesById(tileset: Fields): Map<number, Fields> {
  const noun = `${tileset.label}, entry`;
  if (!isRecord(tileset.get("tiles")))
    return new Map(tileset.children("tiles", noun).map((tile) => [tile.size("id"), tile]));
  const entries = tileset.child("tiles").entries();
  return new Map(entries.map(([id, tile]) => [Number(id), new Fields(tile, `${noun} ${id}`)]));
}

function transparentColorOf(owner: Fields): number | undefined {
  if (!owner.has("transparentcolor")) return undefined;
  const digits = /^#?(?:[\da-f]{2})?([\da-f]{6})$/i.exec(owner.text("transparentcolor"))?.[1];
  return digits ? Number.parseInt(digits, 16) : owner.refuse("transparentcolor", 'a colour such as "#ff00ff"');
}

/** Like Tiled, this counts the columns in the image itself, which may have grown since the tileset was saved. */
function cellOfGrid(tileset: Fields, image: Pixels, id: number): Rect {
  const width = tileset.side("tilewidth");
  const height = tileset.side("tileheight");
  const margin = tileset.size("margin", 0);
  const spacing = tileset.size("spacing", 0);
  const columns = Math.max(Math.floor((image.width - margin + spacing) / (width + spacing)), 0);
  const rows = Math.max(Math.floor((image.height - margin + spacing) / (height + spacing)), 0);
  if (id >= columns * rows) {
    throw new Error(
      `${tileset.label} has no tile ${id}, which the layer uses: ` +
        `its ${image.width}×${image.height} image holds ${columns * rows} tiles of ${width}×${height}.`,
    );
  }
  const x = margin + (id % columns) * (width + spacing);
  const y = margin + Math.floor(id / columns) * (height + spacing);
  return { x, y, width, height };
}

function partOfImage(tile: Fields, image: Pixels): Rect {
  const x = tile.size("x", 0);
  const y = tile.size("y", 0);
  const width = tile.size("width", image.width);
  const height = tile.size("height", image.height);
  if (x + width <= image.width && y + height <= image.height) return { x, y, width, height };
  throw new Error(
    `${tile.label} is ${width}×${height} at (${x}, ${y}), outside its ${image.width}×${image.height} image.`,
  );
}
