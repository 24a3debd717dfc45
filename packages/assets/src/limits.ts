// Every limit of the loaders, with its unit and its reason. A small file can claim a great deal of
// work, so each is checked before the memory is taken. All lie far above what real files need.

/** Pixels along the side of an image or a frame: the most that a mask may have. */
export const MAX_SIDE = 16_384;

/** Bytes in a file. A text of this size still fits in one string on every engine. */
export const MAX_FILE_BYTES = 2 ** 28;

/** Milliseconds in which a server sends nothing. It is long, since a browser may queue a request behind others. */
export const MAX_SILENCE = 120_000;

/** Pixels in all the images of one atlas or layer: 64 pages of 4,096 a side. */
export const MAX_IMAGE_PIXELS = 2 ** 30;

/** Pixels in all the masks of one atlas or layer, which then take a gibibyte. */
export const MAX_MASK_PIXELS = 2 ** 33;

/** Frames in an atlas. */
export const MAX_FRAMES = 2 ** 20;

/** Steps in all of an atlas's tags, each of which may span every frame. */
export const MAX_STEPS = 2 ** 24;

/** Cells in a tile layer: 4,096 by 4,096 tiles. */
export const MAX_CELLS = 2 ** 24;

/** Pieces of a tile layer. Tiles that lie far apart each make one of their own. */
export const MAX_PIECES = 2 ** 16;

/** Groups within groups in a map, and properties within properties. */
export const MAX_DEPTH = 100;

/** The size of any number in a file. It is the farthest that a mask may lie from (0, 0). */
export const MAX_NUMBER = 1e9;
