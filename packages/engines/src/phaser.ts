// hitmask/phaser: pixel collision for the sprites of Phaser 3 and 4.

import { type Mask, type MaskOptions, overlaps, type Placed } from "hitmask/core";
import { type Container, type Group, phaser, type Sprite } from "./phaser-engine";
import { phaserScene } from "./phaser-scene";
import { SpriteReader } from "./reader";
import { spriteSpaceFor } from "./sprite-space";
import type { AddOptions, SceneryPiece, SpriteCollision, SpriteSpaceOf, SpriteSpaceOptions } from "./types";

export type { AddOptions, Container, Group, SceneryPiece, Sprite, SpriteCollision, SpriteSpaceOf, SpriteSpaceOptions };

/** A space whose colliders follow Phaser sprites. */
export type SpriteSpace<S extends Container = Sprite> = SpriteSpaceOf<S, Container | Group>;

const reader = new SpriteReader(phaser);

/** The mask of the frame that it shows, cut from the engine's own texture on first use, and kept while that lives. */
export function maskOf(sprite: Container, options?: MaskOptions): Mask {
  return (options ? new SpriteReader(phaser, options) : reader).checkedShapeOf(sprite).mask;
}

/** Where it is drawn, in world units, before the camera: containers, origin, flip and trim included. */
export function placeSprite(sprite: Container, out?: Placed): Placed {
  return reader.place(sprite, reader.checkedShapeOf(sprite), out);
}

/** Whether the solid pixels of two sprites overlap now. */
export function spritesOverlap(a: Container, b: Container): boolean {
  return overlaps(placeSprite(a), placeSprite(b));
}

/** An empty sprite space. Name the type of your sprites, and its events have that type. */
export function createSpriteSpace<S extends Container = Sprite>(
  options?: SpriteSpaceOptions<Container, S>,
): SpriteSpace<S> {
  return spriteSpaceFor(phaser, phaserScene, options as SpriteSpaceOptions<Container>) as SpriteSpace<S>;
}
