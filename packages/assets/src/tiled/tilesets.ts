// Finds the picture of each tile that a layer uses. A tileset or an image that it does not use is never read.

import type { MaskOptions, Pixels, Point, Rect } from "hitmask/core";
import { show } from "../errors";
import { mapFewAtOnce } from "../files/few-at-once";
import { withNeighbour } from "../files/neighbours";
import { ImageFinder } from "../image/finder";
import type { Fields } from "../text/fields";
import { parseTiled } from "./document";

export interface Picture {
  image: Pixels;
  rect: Rect;
  /** The tileset's own transparent colour. */
  transparentColor: number | undefined;
  /** In pixels, from where the tile would stand. */
  offset: Point;
}

/** What every tileset of a map needs to know. */
export interface MapContext {
  url: URL | undefined;
  cellWidth: number;
  cellHeight: number;
  options: MaskOptions;
}

/** The pictures of these tiles, by their ids in the map. */
export async function loadPictures(map: Fields, ids: number[], context: MapContext): Promise<Map<number, Picture>> {
  const finder = new ImageFinder();
  const pictures = new Map<number, Picture>();
  for (const [entry, ownIds] of groupByTileset(map, ids)) {
    const firstId = entry.size("firstgid");
    const load = (fields: Fields, url: URL | undefined): Promise<unknown> => {
      const tileset = new Tileset(fields, url, context, finder);
      return mapFewAtOnce(ownIds, async (id) => pictures.set(id, await tileset.pictureOf(id - firstId)));
    };
    if (entry.has("source")) {
      const reference = { name: entry.text("source"), beside: context.url };
      await withNeighbour(reference, ({ bytes, url }) => load(parseTiled(bytes, "tileset"), url));
    } else {
      await load(entry, context.url);
    }
  }
  return pictures;
}

/** A tile belongs to the tileset with the largest first id that is not above its own. */
function groupByTileset(map: Fields, ids: number[]): Map<Fields, number[]> {
  const entries = map.children("tilesets", "Tileset").sort((p, q) => p.size("firstgid") - q.size("firstgid"));
  const groups = new Map<Fields, number[]>();
  let next = 0;
  for (const id of [...ids].sort((p, q) => p - q)) {
    while (next < entries.length && entries[next].size("firstgid") <= id) next++;
    if (next === 0) throw new Error(`The layer has the tile ${id}, which is in none of the map's tilesets.`);
    const group = groups.get(entries[next - 1]) ?? [];
    groups.set(entries[next - 1], group);
    group.push(id);
  }
  return groups;
}

/** One image that is cut into a grid, or a collection in which each tile names its own. */
class Tileset {
  private readonly fields: Fields;
  private readonly collection: Map<number, Fields> | undefined;

  constructor(
    fields: Fields,
    private readonly url: URL | undefined,
    private readonly context: MapContext,
    private readonly finder: ImageFinder,
  ) {
    this.fields = fields.called(`Tileset ${show(fields.text("name", ""))}`);
    this.collection = fields.has("image") ? undefined : tilesById(this.fields);
  }

  async pictureOf(id: number): Promise<Picture> {
    const { fields, collection, context } = this;
    const owner = collection ? collection.get(id) : fields;
    if (!owner) throw new Error(`${fields.label} has no tile ${id}, which the layer uses.`);
    const transparentColor = transparentColorOf(owner);
    const image = await this.finder.find(
      { name: owner.text("image"), beside: this.url, mayBeNamesake: !collection && this.url !== context.url },
      { colorKey: transparentColor ?? context.options.colorKey },
    );

    const rect = collection ? partOfImage(owner, image) : cellOfGrid(fields, image, id);
    const fitsCell = rect.width === context.cellWidth && rect.height === context.cellHeight;
    if (!fitsCell && fields.text("tilerendersize", "tile") === "grid") {
      throw new Error(`${fields.label} scales its tiles to the grid (Tile Render Size), which is not supported.`);
    }
    const offset = fields.child("tileoffset");
    return { image, rect, transparentColor, offset: { x: offset.whole("x", 0), y: offset.whole("y", 0) } };
  }
}

function tilesById(tileset: Fields): Map<number, Fields> {
  const tiles = tileset.children("tiles", `${tileset.label}, entry`);
  return new Map(tiles.map((tile) => [tile.size("id"), tile]));
}

function transparentColorOf(owner: Fields): number | undefined {
  if (!owner.has("transparentcolor")) return undefined;
  const digits = /^#?(?:[\da-f]{2})?([\da-f]{6})$/i.exec(owner.text("transparentcolor"))?.[1];
  return digits ? Number.parseInt(digits, 16) : owner.refuse("transparentcolor", 'a colour such as "#ff00ff"');
}

/** Like Tiled, this counts the columns in the image itself, which may have grown since the tileset was saved. */
function cellOfGrid(tileset: Fields, image: Pixels, id: number): Rect {
  const width = tileset.size("tilewidth") || tileset.refuse("tilewidth", "1 or more");
  const height = tileset.size("tileheight") || tileset.refuse("tileheight", "1 or more");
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
