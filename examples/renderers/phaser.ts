// Places a mask where Phaser 3 or 4 draws a sprite.

import { type Mask, type Placed, placeWithMatrix } from "hitmask/core";

/** What this needs of a `Sprite` or an `Image`. */
interface PhaserSprite {
  flipX: boolean;
  flipY: boolean;
  displayOriginX: number;
  displayOriginY: number;
  frame: { realWidth: number; realHeight: number; customPivot: boolean };
  getWorldTransformMatrix(): { a: number; b: number; c: number; d: number; tx: number; ty: number };
}

/** `mask` is the frame that the sprite shows. The result is in world coordinates, before the camera. */
export function placePhaserSprite(sprite: PhaserSprite, mask: Mask, out?: Placed): Placed {
  const { a, b, c, d, tx, ty } = sprite.getWorldTransformMatrix();
  const { frame, flipX, flipY, displayOriginX, displayOriginY } = sprite;
  const signX = flipX ? -1 : 1;
  const signY = flipY ? -1 : 1;
  // A flip mirrors inside the frame, unless the atlas gave the frame a pivot: then it mirrors about the origin.
  const cornerX = flipX && !frame.customPivot ? frame.realWidth - displayOriginX : -signX * displayOriginX;
  const cornerY = flipY && !frame.customPivot ? frame.realHeight - displayOriginY : -signY * displayOriginY;
  const matrix = {
    a: a * signX,
    b: b * signX,
    c: c * signY,
    d: d * signY,
    e: tx + a * cornerX + c * cornerY,
    f: ty + b * cornerX + d * cornerY,
  };
  return placeWithMatrix(mask, matrix, out);
}
