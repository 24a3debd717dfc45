// The constants of separation. Lengths are in a body's units, which are its pixels unless it has very few or very many.

/** The gap at which two stop, so that the steps of their outlines slide past each other. */
export const SKIN = 0.4;
/** Two that are this much farther apart than they move are not read. */
export const MARGIN = 1;
/** Pairs are read on a grid of this size, and again once they have shifted so far. */
export const MAX_SHIFT = 0.5;
/** A pair that moves farther than this is swept, and not read from the field. */
export const FAST = 2;
/** A body that tries to go farther than this is in no jam, and is checked for being stopped in error. */
export const FREE = 0.2;
/** From this depth on, a pair takes the exact contact. */
export const DEEP = 2;
/** A body that is deep in this many others ignores the rest, which bounds the work for a heap on one spot. */
export const MAX_DEEP = 8;
/** The farthest that one overlap pushes in a call. */
export const MAX_PUSH = 4;
/** Two that end deeper than this are parted at once, in at most so many passes and pushes a call. */
export const MAX_SINK = 4;
export const UNTANGLE_PASSES = 24;
export const MAX_UNTANGLINGS = 128;

/** How often the solver may start again, because bodies that it stopped or pushed now meet others. */
export const ROUNDS = 6;
/** The most passes of each of its stages, and the excess below which a stage ends early. */
export const PUSH_PASSES = 2;
export const YIELD_PASSES = 12;
export const PART_PASSES = 6;
export const DONE = 0.01;

/** The factors by which the share of its motion that a body tries falls and rises, and the least that it falls to. */
export const SHRINK = 0.5;
export const GROW = 1.25;
export const LEAST_GAIN = 0.004;
