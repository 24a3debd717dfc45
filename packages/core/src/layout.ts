// How data lies in the flat arrays that both the script and the kernel read. The kernel imports this file and
// limits.ts, so both must stay plain numbers, which AssemblyScript understands too.

/** A placement is a row of eight doubles: the matrix's a to f, then x and y. */
export const ROW_SHIFT = 3;
export const ROW_E = 4;
export const ROW_F = 5;
export const ROW_X = 6;
export const ROW_Y = 7;
/** Where a path starts is such a row too, with the flags of that time in place of e. */
export const START_FLAGS = 4;
/** A box is four doubles: minX, minY, maxX, maxY. */
export const BOX_SHIFT = 2;

/** A node of a mask's tree is three words: left and top, right and bottom, and its link. Siblings are neighbours. */
export const NODE_SIZE = 3;
/** The link of a node whose pixels are all solid, and of a leaf that has empty ones too. */
export const FULL = -1;
export const MIXED = -2;
/** A reach table has this many directions to a quarter turn. */
export const REACH_STEPS = 16;

/** Boxes are classed by size in powers of two, from 2^-24 up. That is this exponent of a float. */
export const OCTAVES = 64;
export const FIRST_EXPONENT = 127 - 24;
/** A matrix that changes by a greater share than this gets its sway from its trajectory. */
export const MAX_RATE = 0.25;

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
/** Which axes its pose mirrors. A matrix alone cannot tell that: mirroring both looks like half a turn. */
export const MIRROR_X = 16;
export const MIRROR_Y = 32;
export const MIRRORS_KNOWN = 64;
export const MIRRORS = MIRROR_X | MIRROR_Y | MIRRORS_KNOWN;
/** Its placement was given by `set` or `move`, and not read from columns. */
export const GIVEN = 128;

/** What happened to an id since the last step. One that JUMPED has no path. A NEW one has none while it is UNPLACED. */
export const CHANGED = 1;
export const JUMPED = 2;
export const REMOVED = 4;
export const NEW = 8;
export const UNPLACED = 16;
