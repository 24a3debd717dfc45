// A Phaser tile layer as masks, painted as Phaser draws it and kept up to date cell by cell.
//
// The layer's methods tell which cells to look at. A game may also write a tile's fields, so each step looks at some
// more. A cell that has changed is erased, and then all that reach into it are painted again.

import { createMask, type Mask, type Matrix, type Point, placeWithMatrix, type Rect, stamp } from "hitmask/core";
import { afterCalls } from "./after-calls";
import type { Frame, Shape, Tiles } from "./engine";
import { identity } from "./matrix";
import { type Container, isOnCanvas, plainFrame, repaintsOf, type Source } from "./phaser-engine";

interface Tile extends Point {
  index: number;
  pixelX: number;
  pixelY: number;
  rotation: number;
  flipX: boolean;
  flipY: boolean;
  visible: boolean;
  alpha: number;
  collides: boolean;
}

interface Tileset {
  tileWidth: number;
  tileHeight: number;
  tileOffset: Point;
  image: { key: string; source: Source[] } | null;
  getTileTextureCoordinates(index: number): Point | null;
  getTileData(index: number): { animation?: unknown } | null | undefined;
  /** Phaser 4 alone. */
  getAnimatedTileId?(index: number, time: number): number | null;
}

export interface TileLayer extends Container {
  readonly tilemap: object;
  /** Phaser 4's TilemapGPULayer has one alone, and no `gidMap`. */
  readonly tileset: Tileset | Tileset[];
  readonly gidMap: Array<Tileset | undefined>;
  readonly timeElapsed: number;
  readonly layer: {
    width: number;
    height: number;
    baseTileWidth: number;
    baseTileHeight: number;
    collideIndexes: number[];
    data: Array<Array<Tile | null>>;
  };
}

/** A tile's picture, as all that have this index, turn and flips show it. Places count from the tile's own. */
interface Look extends Pick<Tile, "index" | "rotation" | "flipX" | "flipY"> {
  mask: Mask;
  matrix: Matrix;
  box: Rect;
}

const PIECE_SIDE = 8192;
/** A gigabyte of masks. */
const MAX_PIXELS = 2 ** 33;
const CELLS_PER_STEP = 16_384;
/** Room beyond a tile that has left the masks' bounds, so that the next does not at once. */
const SPARE = 256;

/** Methods of a layer and of its map. The first sort return the tile that they changed. */
const OF_ONE_TILE = ["putTileAt", "putTileAtWorldXY", "removeTileAt", "removeTileAtWorldXY"];
const OF_MANY_TILES = [
  ...["putTilesAt", "removeTile", "copy", "fill", "randomize", "weightedRandomize", "shuffle", "createFromTiles"],
  ...["replaceByIndex", "swapByIndex", "calculateFacesWithin", "setTileSize", "setBaseTileSize", "setLayerTileSize"],
  ...["setCollision", "setCollisionBetween", "setCollisionByProperty", "setCollisionByExclusion"],
  "setCollisionFromCollisionGroup",
];

export class TileMasks implements Tiles {
  pieces: Shape[] = [];
  private readonly piecesByPlace = new Map<number, Shape>();
  private bounds: Rect = { x: 0, y: 0, width: 0, height: 0 };
  private readonly looksByName = new Map<string, Look>();
  /** By cell: what is painted, and where. */
  private looks: Array<Look | null> = [];
  private xs = new Float64Array(0);
  private ys = new Float64Array(0);
  /** In cells: how far apart two can be whose pictures overlap. */
  private reach = 0;
  /** All that the looks depend on, as it was when they were painted. Empty while nothing is. */
  private setting: unknown[] = [];
  /** It stays true, or digging out the last wall would make the decorations solid. */
  private usesCollides = false;
  private readonly animated = new Set<number>();
  private readonly suspects = new Set<number>();
  private areAllSuspect = false;
  private nextPolled = 0;
  private readonly stops: Array<() => void>;

  constructor(
    private readonly node: TileLayer,
    private readonly cut: (key: object, frame: Frame) => Shape,
  ) {
    const suspect = (x: unknown, y: unknown): void => {
      const { width, height } = node.layer ?? {};
      const cell = Number(y) * width + Number(x);
      if (Number.isInteger(cell) && cell >= 0 && cell < width * height) this.suspects.add(cell);
    };
    this.stops = [node, node.tilemap].flatMap((target) => [
      afterCalls(target, OF_ONE_TILE, (_, __, tile) => suspect((tile as Tile | null)?.x, (tile as Tile | null)?.y)),
      // A tile's own setCollision ends in this.
      afterCalls(target, ["calculateFacesAt"], (_, [x, y]) => suspect(x, y)),
      afterCalls(target, OF_MANY_TILES, () => {
        this.areAllSuspect = true;
      }),
    ]);
  }

  dispose(): void {
    for (const stop of this.stops) stop();
  }

  poll(): void {
    const { length } = this.looks;
    if (!this.isSettingKept()) return;
    const end = Math.min(this.nextPolled + CELLS_PER_STEP, length);
    this.suspectChanged(this.nextPolled, end);
    this.nextPolled = end === length ? 0 : end;
    for (const cell of this.animated) this.suspects.add(cell);
  }

  update(): boolean {
    const { suspects, pieces } = this;
    const { length } = pieces;
    const isKept = this.isSettingKept();
    if (isKept && this.areAllSuspect) this.suspectChanged(0, this.looks.length);
    this.areAllSuspect = false;
    if (isKept && suspects.size === 0) return false;
    // Should a tile be unreadable, the next call starts afresh.
    const { setting } = this;
    this.setting = [];
    if (isKept && this.repaint()) this.setting = setting;
    else this.paintAll(isKept ? SPARE : 0);
    suspects.clear();
    return this.pieces !== pieces || pieces.length !== length;
  }

  private readSetting(): unknown[] {
    const { layer, scaleX, scaleY, tileset } = this.node;
    const setting: unknown[] = [layer.width, layer.height, this.usesCollides || layer.collideIndexes.length > 0];
    // With WebGL, Phaser scales a turned tile along its own sides, and does not scale a tileset's offset.
    setting.push(scaleX === scaleY ? 1 : scaleX / scaleY);
    for (const { image, tileWidth, tileHeight, tileOffset } of Array.isArray(tileset) ? tileset : [tileset]) {
      const source = image?.source[0];
      setting.push(source, source && repaintsOf(source), tileWidth, tileHeight);
      setting.push(tileOffset.x && tileOffset.x / scaleX, tileOffset.y && tileOffset.y / scaleY);
    }
    return setting;
  }

  private isSettingKept(): boolean {
    const now = this.readSetting();
    return now.length === this.setting.length && now.every((value, at) => Object.is(value, this.setting[at]));
  }

  private tileAt(cell: number): Tile | null {
    const { data, width } = this.node.layer;
    return data[Math.floor(cell / width)]?.[cell % width] ?? null;
  }

  /** As a hidden sprite collides, so does a hidden tile that is set to. */
  private counts(tile: Tile | null): tile is Tile {
    return !!tile && tile.index !== -1 && (tile.collides || (!this.usesCollides && tile.visible && tile.alpha !== 0));
  }

  private suspectChanged(from: number, to: number): void {
    const { looks, xs, ys, suspects, usesCollides } = this;
    const { data, width } = this.node.layer;
    for (let cell = from, y = Math.floor(from / width), x = from % width; cell < to; x = 0, y++) {
      for (const row = data[y]; x < width && cell < to; x++, cell++) {
        const tile = row[x];
        const look = looks[cell];
        const isKept = this.counts(tile)
          ? look !== null &&
            shows(tile, look) &&
            tile.pixelX === xs[cell] &&
            tile.pixelY === ys[cell] &&
            tile.collides === usesCollides
          : look === null;
        if (!isKept) suspects.add(cell);
      }
    }
  }

  /** Notes where the cell's tile is, and returns what it shows. Null if that does not count. */
  private read(cell: number): Look | null {
    const { gidMap, tileset: only, timeElapsed } = this.node;
    const tile = this.tileAt(cell);
    this.animated.delete(cell);
    if (!this.counts(tile)) return null;
    const tileset = Array.isArray(only) ? gidMap[tile.index] : only;
    if (!tileset?.image) return null;
    this.xs[cell] = tile.pixelX;
    this.ys[cell] = tile.pixelY;
    const shown = tileset.getAnimatedTileId?.(tile.index, timeElapsed) ?? tile.index;
    if (tileset.getAnimatedTileId && tileset.getTileData(tile.index)?.animation) this.animated.add(cell);
    const name = `${tile.index} ${shown} ${tile.rotation} ${tile.flipX} ${tile.flipY}`;
    return this.looksByName.get(name) ?? this.createLook(name, tile, tileset, shown);
  }

  private createLook(
    name: string,
    { index, rotation, flipX, flipY }: Tile,
    tileset: Tileset,
    shown: number,
  ): Look | null {
    const { tileWidth: width, tileHeight: height, tileOffset, image } = tileset;
    const corner = tileset.getTileTextureCoordinates(shown);
    if (!corner || !image) return null;
    const { mask } = this.cut(corner, plainFrame(image.key, image.source[0], corner.x, corner.y, width, height));
    const { scaleX, scaleY, layer } = this.node;
    const isFlat = scaleX * scaleY === 0;
    const stretch = isFlat || isOnCanvas(this.node) ? 1 : scaleX / scaleY;
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)].map(snap);
    const [signX, signY] = [flipX ? -1 : 1, flipY ? -1 : 1];
    const [a, b, c, d] = [cos * signX, sin * signX * stretch, (-sin * signY) / stretch, cos * signY];
    // It turns about its middle.
    const x = width / 2 - (isFlat ? 0 : tileOffset.x / scaleX);
    const y = height / 2 - (isFlat ? 0 : tileOffset.y / scaleY);
    const halfX = (Math.abs(a) * width + Math.abs(c) * height) / 2;
    const halfY = (Math.abs(b) * width + Math.abs(d) * height) / 2;
    const matrix = { a, b, c, d, e: x - (a * width + c * height) / 2, f: y - (b * width + d * height) / 2 };
    const box = { x: x - halfX, y: y - halfY, width: 2 * halfX, height: 2 * halfY };
    // Cells that are not square to the axes lie half a tile apart.
    const span = Math.max(Math.abs(x) + halfX, Math.abs(y) + halfY);
    this.reach = Math.max(this.reach, Math.ceil((4 * span) / Math.min(layer.baseTileWidth, layer.baseTileHeight)));
    // A tile that spins would have new looks without end.
    if (this.looksByName.size > this.looks.length) this.looksByName.clear();
    const look = { index, rotation, flipX, flipY, mask, matrix, box };
    this.looksByName.set(name, look);
    return look;
  }

  /** Returns false if everything must be painted. */
  private repaint(): boolean {
    const { looks, xs, ys, suspects, bounds } = this;
    const changed = new Map<number, Rect | null>();
    for (const cell of suspects) {
      if (!this.usesCollides && this.tileAt(cell)?.collides) return false;
      const [old, x, y] = [looks[cell], xs[cell], ys[cell]];
      const look = this.read(cell);
      if (look === old && x === xs[cell] && y === ys[cell]) continue;
      if (look && !contains(bounds, boxOf(look, xs[cell], ys[cell]))) return false;
      if (old) this.paint(old, x, y, false);
      changed.set(cell, old && boxOf(old, x, y));
      looks[cell] = look;
    }
    const { width, height } = this.node.layer;
    for (const [cell, erased] of changed) {
      const reach = erased ? this.reach : 0;
      const [column, row] = [cell % width, Math.floor(cell / width)];
      for (let y = Math.max(row - reach, 0); y <= Math.min(row + reach, height - 1); y++) {
        for (let x = Math.max(column - reach, 0); x <= Math.min(column + reach, width - 1); x++) {
          const near = y * width + x;
          const look = looks[near];
          if (look && (near === cell || meets(erased as Rect, boxOf(look, xs[near], ys[near]))))
            this.paint(look, xs[near], ys[near], true);
        }
      }
    }
    return true;
  }

  private paintAll(spare: number): void {
    const { width, height, baseTileWidth, baseTileHeight, collideIndexes, data } = this.node.layer;
    this.usesCollides ||= collideIndexes.length > 0 || data.some((row) => row.some((tile) => tile?.collides));
    this.looksByName.clear();
    this.animated.clear();
    this.reach = this.nextPolled = 0;
    const xs = new Float64Array(width * height);
    const ys = new Float64Array(width * height);
    const looks: Array<Look | null> = Array(width * height).fill(null);
    Object.assign(this, { xs, ys, looks });
    let [left, top, right, bottom] = [0, 0, width * baseTileWidth, height * baseTileHeight];
    for (let cell = 0; cell < looks.length; cell++) {
      const look = this.read(cell);
      if (!look) continue;
      looks[cell] = look;
      const box = boxOf(look, xs[cell], ys[cell]);
      left = Math.min(left, Math.floor(box.x) - spare);
      top = Math.min(top, Math.floor(box.y) - spare);
      right = Math.max(right, box.x + box.width + spare);
      bottom = Math.max(bottom, box.y + box.height + spare);
    }
    this.bounds = { x: left, y: top, width: Math.ceil(right - left), height: Math.ceil(bottom - top) };
    if (!(this.bounds.width * this.bounds.height <= MAX_PIXELS)) {
      const size = `${this.bounds.width}×${this.bounds.height}`;
      throw new RangeError(
        `The tile layer covers ${size} pixels, but may have ${MAX_PIXELS} at most. Split the level.`,
      );
    }
    this.pieces = [];
    this.piecesByPlace.clear();
    this.pieceAt(0, 0);
    for (const [cell, look] of looks.entries()) if (look) this.paint(look, xs[cell], ys[cell], true);
    this.setting = this.readSetting();
  }

  private paint(look: Look, x: number, y: number, solid: boolean): void {
    const { bounds } = this;
    const box = boxOf(look, x - bounds.x, y - bounds.y);
    const brush = placeWithMatrix(look.mask, { ...look.matrix, e: look.matrix.e + x, f: look.matrix.f + y });
    for (let row = Math.floor(box.y / PIECE_SIDE); row * PIECE_SIDE < box.y + box.height; row++) {
      for (let column = Math.floor(box.x / PIECE_SIDE); column * PIECE_SIDE < box.x + box.width; column++) {
        const { mask, toFrame } = this.pieceAt(column, row);
        stamp(placeWithMatrix(mask, toFrame), brush, solid);
      }
    }
  }

  private pieceAt(column: number, row: number): Shape {
    const { bounds, piecesByPlace } = this;
    const place = row * Math.ceil(bounds.width / PIECE_SIDE) + column;
    const known = piecesByPlace.get(place);
    if (known) return known;
    const width = Math.max(Math.min(bounds.width - column * PIECE_SIDE, PIECE_SIDE), 1);
    const height = Math.max(Math.min(bounds.height - row * PIECE_SIDE, PIECE_SIDE), 1);
    const [e, f] = [bounds.x + column * PIECE_SIDE, bounds.y + row * PIECE_SIDE];
    const piece = { mask: createMask(width, height), width, height, toFrame: { ...identity(), e, f } };
    piecesByPlace.set(place, piece);
    this.pieces.push(piece);
    return piece;
  }
}

/** So that quarter turns are exact. */
const snap = (value: number): number => (Math.abs(value - Math.round(value)) < 1e-9 ? Math.round(value) : value);

function shows(tile: Tile, look: Look): boolean {
  return (
    tile.index === look.index &&
    tile.rotation === look.rotation &&
    tile.flipX === look.flipX &&
    tile.flipY === look.flipY
  );
}

function boxOf({ box }: Look, x: number, y: number): Rect {
  return { x: x + box.x, y: y + box.y, width: box.width, height: box.height };
}

function contains(outer: Rect, { x, y, width, height }: Rect): boolean {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

function meets(one: Rect, { x, y, width, height }: Rect): boolean {
  return x < one.x + one.width && y < one.y + one.height && one.x < x + width && one.y < y + height;
}
