// The platformer's data, made from a level. All that changes in play is in `table`, `state` and `space`.

import {
  boxMask,
  type ColumnSource,
  createMaskStore,
  createSpace,
  type MaskPiece,
  type Sheet,
  type Space,
} from "hitmask/core";
import { framesOf } from "../../sheet";
import type { Level } from "./level";
import { type Kind, type MapObject, objects } from "./map";
import { createTable, type Row, type Table } from "./table";

export const Layer = { solid: 1, shelf: 2, hero: 4, sword: 8, harmful: 16, cuttable: 32, prize: 64, crate: 128 };

/** The level blocks the body, a plain box. Its parts are the hurtbox, which wears the hero's picture, and the sword. */
export const [BODY, HURTBOX, SWORD] = [0, 1, 2];

/** What the level and its machines block. */
const MOVERS = Layer.hero | Layer.crate;
const MACHINE: Row = { layer: Layer.solid, collidesWith: MOVERS };
const FOE: Row = { layer: Layer.harmful | Layer.cuttable, collidesWith: Layer.hero | Layer.sword, sensor: 1 };
const PRIZE: Row = { layer: Layer.prize, collidesWith: Layer.hero, sensor: 1 };
const KINDS: Record<Exclude<Kind, "hero">, Row> = {
  lift: MACHINE,
  seesaw: MACHINE,
  press: MACHINE,
  crate: { layer: Layer.crate, collidesWith: Layer.solid | Layer.shelf | Layer.hero },
  slime: FOE,
  bat: FOE,
  bramble: { layer: Layer.solid | Layer.cuttable, collidesWith: MOVERS | Layer.sword },
  coin: PRIZE,
  flag: PRIZE,
};

export interface State {
  /** The steps played so far. The fields that end in `At` are such times too. */
  time: number;
  outcome: "playing" | "won" | "hurt" | "crushed";
  /** The hero's speed downwards, and what it stands on. */
  fall: number;
  groundId: number | null;
  groundedAt: number;
  struckAt: number;
  /** What the hero last stood on, and that thing's x at the last step. */
  rideId: number | null;
  rideX: number;
  /** The y of the shelf that this press of the key drops through. */
  dropY: number | null;
}

export interface Game {
  readonly space: Space;
  readonly table: Table;
  readonly state: State;
  readonly sheet: Sheet;
  /** Where the space reads its colliders from. */
  readonly source: ColumnSource;
  /** The map's objects, other than the hero, by id. */
  readonly things: ReadonlyMap<number, MapObject>;
}

const NEVER = Number.NEGATIVE_INFINITY;
const STEPS_PER_FRAME = 5;

/** The frame that an animation shows at a time. */
export function frameAt(sheet: Sheet, animation: string, time: number): number {
  const frames = framesOf(sheet, animation);
  return frames[Math.floor(time / STEPS_PER_FRAME) % frames.length];
}

export function isGone({ table, state }: Game, id: number): boolean {
  return table.goneAt[id] <= state.time;
}

/** Shows the space where everything is, and finds what touches. */
export function collide(game: Game): void {
  const present = [...game.table.x.keys()].filter((id) => !isGone(game, id));
  game.space.sync(present, game.source);
  game.space.step();
}

export function createGame({ sheet, ground, shelves, spikes }: Level): Game {
  const masks = createMaskStore();
  // The sprites are sheet 0, which is a row's default.
  masks.add(sheet);

  const start = objects.find(({ type }) => type === "hero");
  if (!start) throw new Error('The map needs an object of the class "hero".');
  const rows: Row[] = [];
  rows[BODY] = { x: start.x, y: start.y, sheet: masks.add(boxMask(14, 38, { originY: 1 })), layer: Layer.hero };
  rows[HURTBOX] = { parent: BODY, layer: Layer.hero, collidesWith: Layer.harmful | Layer.prize, sensor: 1 };
  rows[SWORD] = {
    parent: BODY,
    y: -18,
    frame: frameAt(sheet, "sword", 0),
    layer: Layer.sword,
    sensor: 1,
    continuous: 1,
  };

  function addTiles(pieces: MaskPiece[], layer: number): void {
    for (const { mask, x, y } of pieces) rows.push({ x, y, sheet: masks.add(mask), layer, collidesWith: MOVERS });
  }
  addTiles(ground, Layer.solid);
  addTiles(shelves, Layer.shelf);
  addTiles(spikes, Layer.harmful);

  const things = new Map<number, MapObject>();
  for (const object of objects) {
    if (object.type === "hero") continue;
    things.set(rows.length, object);
    rows.push({ ...KINDS[object.type], x: object.x, y: object.y, frame: frameAt(sheet, object.type, 0) });
  }

  const table = createTable(rows);
  // A space refuses a column that it does not know.
  const { goneAt: _goneAt, fall: _fall, ...columns } = table;
  const state: State = {
    time: 0,
    outcome: "playing",
    fall: 0,
    groundId: null,
    groundedAt: NEVER,
    struckAt: NEVER,
    rideId: null,
    rideX: 0,
    dropY: null,
  };
  const game = {
    space: createSpace(),
    table,
    state,
    sheet,
    source: { masks, columns },
    things,
  };
  collide(game);
  return game;
}
