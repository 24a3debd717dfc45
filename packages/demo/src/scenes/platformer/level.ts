// Loads the masks: one for each frame of the sprites, and one for each layer of the map that collides.

import { loadImage, loadSheet, loadTileLayer } from "hitmask/assets";
import type { MaskPiece, Sheet } from "hitmask/core";
import atlas from "../../../assets/platformer/sprites.json";
import { map } from "./map";

export const SPRITES_URL = new URL("../../../assets/platformer/sprites.png", import.meta.url);
export const TILES_URL = new URL("../../../assets/platformer/tiles.png", import.meta.url);

export interface Level {
  sheet: Sheet;
  ground: MaskPiece[];
  shelves: MaskPiece[];
  spikes: MaskPiece[];
}

export async function loadLevel(): Promise<Level> {
  const [sheet, tileset] = await Promise.all([loadSheet({ atlas, image: SPRITES_URL }), loadImage(TILES_URL)]);
  const load = (layer: string) => loadTileLayer({ map, layer, image: () => tileset });
  return { sheet, ground: await load("Ground"), shelves: await load("Shelves"), spikes: await load("Spikes") };
}
