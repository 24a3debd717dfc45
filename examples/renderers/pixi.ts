// Places a mask where PixiJS 8 draws a sprite.

import { type Mask, type Placed, type Point, placeWithMatrix } from "hitmask/core";

/** What this needs of a `Sprite`. */
interface PixiSprite {
  anchor: Point;
  texture: { orig: { width: number; height: number }; source: { resolution: number } };
  getGlobalTransform(): { a: number; b: number; c: number; d: number; tx: number; ty: number };
}

/** `mask` is the frame that the sprite shows. The result is in global coordinates, with every parent counted. */
export function placePixiSprite(sprite: PixiSprite, mask: Mask, out?: Placed): Placed {
  // Not worldTransform, which is out of date until the next render.
  const { a, b, c, d, tx, ty } = sprite.getGlobalTransform();
  const { orig, source } = sprite.texture;
  const anchorX = sprite.anchor.x * orig.width;
  const anchorY = sprite.anchor.y * orig.height;
  // A mask has the image's own pixels, which in an @2x sheet are half a unit wide.
  const pixel = 1 / source.resolution;
  const matrix = {
    a: a * pixel,
    b: b * pixel,
    c: c * pixel,
    d: d * pixel,
    e: tx - (a * anchorX + c * anchorY),
    f: ty - (b * anchorX + d * anchorY),
  };
  return placeWithMatrix(mask, matrix, out);
}
