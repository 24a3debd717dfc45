// A cell or a tile object names its tile by a "gid": the tile's id in the whole map, with its flips in the top bits.

import type { Matrix } from "hitmask/core";
import { chain, IDENTITY, rotation, scaling, TRANSPOSITION, translation } from "../level/matrix";
import type { Size } from "../level/tile";
import type { Grid } from "./grid";

const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
/** On a hexagonal map, it is a turn of 60°. */
const DIAGONAL = 0x20000000;
/** A turn of 120° on a hexagonal map. It may be left over in any other. */
const HEXAGONAL = 0x10000000;

export function idOf(gid: number): number {
  return gid & (HEXAGONAL - 1);
}

/** Some tools write a gid with its top bit set as a negative number. */
export function isGid(value: number): boolean {
  return value === value >>> 0 || value === (value | 0);
}

/** Flips and turns a box that is centred on (0, 0), and then puts its bottom left corner there. */
export function flipping(gid: number, { width, height }: Size, { orientation }: Grid): Matrix {
  const mirroring = scaling(gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1);
  const isHexagonal = orientation === "hexagonal";
  if (gid & DIAGONAL && !isHexagonal) return chain(TRANSPOSITION, mirroring, translation(height / 2, -width / 2));
  const turn = isHexagonal ? rotation((gid & DIAGONAL ? 60 : 0) + (gid & HEXAGONAL ? 120 : 0)) : IDENTITY;
  return chain(mirroring, turn, translation(width / 2, -height / 2));
}
