// A map of each orientation and stagger, for Tiled to draw. Nothing reaches past a map's edge, where Tiled would cut it.
import { createHash } from "node:crypto";
import { D, H, HEX, mapXml, V } from "./maps";
import { pngOf } from "./pictures";

/** Two tiles of 12×14, which are taller than a cell and differ under every flip. */
export const TILES = pngOf([
  "###.....................",
  "###..............##.....",
  "###.............####....",
  "#########......######...",
  "#########.....###..###..",
  "###...........##....##..",
  "###...........##........",
  "#######......###........",
  "#######......##.....#...",
  "###..........##.....##..",
  "###.........###.....###.",
  "###.........############",
  "###.......#.###########.",
  "####.....##.#########...",
]);

const staggers = ["x", "y"].flatMap((staggeraxis) =>
  ["odd", "even"].map((staggerindex) => ({ staggeraxis, staggerindex })),
);
const GRIDS = [
  { orientation: "orthogonal" },
  { orientation: "isometric" },
  ...staggers.map((stagger) => ({ orientation: "staggered", ...stagger })),
  ...staggers.map((stagger) => ({ orientation: "hexagonal", ...stagger, hexsidelength: 4 })),
];

const FLIPS = [0, H, V, H + V, D, D + H, D + V, D + H + V, HEX, HEX + H, HEX + D, HEX + D + V];
const [WIDTH, HEIGHT, BORDER] = [17, 18, 4];

function cellAt(_, index) {
  const [column, row] = [index % WIDTH, Math.floor(index / WIDTH)];
  const isInside = Math.min(column, row, WIDTH - 1 - column, HEIGHT - 1 - row) >= BORDER;
  return isInside && (column + 2 * row) % 3 === 0 ? 1 + (row % 2) + FLIPS[(column + 5 * row) % FLIPS.length] : 0;
}

const LAYERS = [
  {
    type: "tilelayer",
    name: "Tiles",
    width: WIDTH,
    height: HEIGHT,
    data: Array.from({ length: WIDTH * HEIGHT }, cellAt),
  },
  {
    type: "objectgroup",
    name: "Objects",
    objects: [
      { gid: 1, x: 48, y: 36, width: 12, height: 14 },
      { gid: 2 + H, x: 96, y: 72, width: 24, height: 42 },
      { gid: 1 + V, x: 60, y: 60, width: 12, height: 14, rotation: 90 },
      { gid: 2 + D, x: 36, y: 84, width: 12, height: 14 },
    ],
  },
];

/** Each layer of each grid, as a TMX file whose image is tiles.png. */
export const SCENES = GRIDS.flatMap((grid) =>
  LAYERS.map((layer) => {
    const tileset = { firstgid: 1, name: "tiles", image: "tiles.png", tilewidth: 12, tileheight: 14 };
    const tilesets = [{ ...tileset, tileoffset: { x: 2, y: -1 } }];
    const map = { ...grid, width: WIDTH, height: HEIGHT, tilewidth: 16, tileheight: 12, tilesets, layers: [layer] };
    return { name: [...Object.values(grid), layer.name].join(" "), layer: layer.name, map, tmx: mapXml(map) };
  }),
);

/** Of pixels as `solidPixels` lists them: how many there are, and the start of their SHA-1. */
export const digestOf = (pixels) =>
  `${pixels.length} ${createHash("sha1").update(pixels.join(" ")).digest("hex").slice(0, 10)}`;
