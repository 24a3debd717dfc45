// How data lies in the flat arrays that both the script and the kernel read. The kernel imports this file and
// limits.ts, so both must stay plain numbers, which AssemblyScript understands too.

/** A placement is a row of eight doubles: the matrix's a to f, then x and y. */
export const ROW_SHIFT = 3;
export const ROW_E = 4;
export const ROW_F = 5;
export const ROW_X = 6;
export const ROW_Y = 7;
/** A box is four doubles: minX, minY, maxX, maxY. */
export const BOX_SHIFT = 2;

/** A node of a mask's tree is three words: left and top, right and bottom, and its link. Siblings are neighbours. */
export const NODE_SIZE = 3;
/** The link of a node whose pixels are all solid. */
export const FULL = -1;
/** A reach table has this many directions to a quarter turn. */
export const REACH_STEPS = 16;

/** A grid hashes strips of 64 cells, by these three odd factors. */
export const STRIP_SHIFT = 6;
export const STRIP = 1 << STRIP_SHIFT;
export const ROW_FACTOR = 0x2f0b4c47;
export const STRIP_FACTOR = 0x5bd1e995;
export const MIX_FACTOR = 0x2c1b3c6d;
/** A strip's key repeats after this many rows or strips. */
export const KEY_PERIOD = 0x10000;

/** A collider's flags. One that is VOID has no area: it is flat, or its mask is empty. */
export const CONTINUOUS = 1;
export const SENSOR = 2;
export const FLAT = 4;
export const VOID = 8;

/** What happened to an id since the last step. One that JUMPED is new or was teleported, so it has no motion. */
export const CHANGED = 1;
export const JUMPED = 2;
export const REMOVED = 4;
