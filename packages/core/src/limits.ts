// Every limit and tolerance, with its unit and its reason.

/** Pixels along a mask's side. The search tree keeps a coordinate, or the sum of two, in 16 bits. */
export const MAX_SIDE = 16_384;

/** World units from (0, 0). Here doubles still tell apart a ten-millionth of a unit. */
export const MAX_POSITION = 1e9;

/** World units along a ray or a motion. Any length that a game means is taken; far beyond this, products overflow. */
export const MAX_MOTION = 1e100;

/** The size of a scale, an origin or a rotation. The sine is accurate up to here. */
export const MAX_FACTOR = 1e6;

/** World units across a pixel. A mask with thinner pixels is flat, and collides with nothing. */
export const MIN_SCALE = 1e-6;

/** The highest id in a space, which keeps a few bytes for every id below the highest in use. */
export const MAX_ID = 0x1000000;

/**
 * An overlap thinner than this is rounding, not a collision. Its unit is the least world width of
 * either mask's pixel. It lies well inside the promised band of 1/4096 to 1/256, and is no power of
 * two, so that round positions do not land on the very threshold.
 */
export const TOLERANCE = 0.00097;

/** World units. More than rounding can move a coordinate, so a box grown by it misses nothing on its edge. */
export const MAX_ROUNDING = 1e-5;

/** Above every id, slot and entry. An engine drops its sign and overflow checks on an index that is ANDed with it. */
export const INDEX_BITS = 0x7ffffff;

/** Pixels. A sweep that turns may pass over an overlap this thin, which is inside the promised quarter of a pixel. */
export const TURN_TOLERANCE = 0.2;

/** A collider's own pixels, along each axis. One that has gone farther since it was last read has jumped. */
export const MAX_UNREAD_MOTION = 16;

/** Corners that are kept of one collider's moves between two steps. Past this many, the older half is forgotten. */
export const MAX_MOVE_CORNERS = 0x10000;

/** Pairs that one `separate` may find near each other. About 2,800 bodies on one spot make this many. */
export const MAX_NEAR_PAIRS = 4_000_000;

/** Stretches of time that one sweep that turns may halve. Only masks whose scales differ vastly need more. */
export const MAX_STRETCHES = 65_536;

/** Corners in the outlines of one mask. Each is an object, and this many take up to a gigabyte. */
export const MAX_CORNERS = 0x1000000;

/** Bytes in the pieces of one mask. Thin diagonal ones hold mostly empty boxes, and could fill any memory. */
export const MAX_PIECE_BYTES = 300_000_000;
