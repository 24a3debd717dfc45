// The loops that games write for themselves. Alphas are read once, and each loop stops at its first hit.

import { type Mask, maskToImage, type Placed } from "hitmask/core";

export interface Picture {
  width: number;
  height: number;
  alphas: Uint8Array;
}

const pictures = new Map<Mask, Picture>();

export function pictureOf(mask: Mask): Picture {
  const known = pictures.get(mask);
  if (known !== undefined) return known;
  const { width, height, data } = maskToImage(mask);
  const picture = { width, height, alphas: Uint8Array.from({ length: width * height }, (_, i) => data[4 * i + 3]) };
  pictures.set(mask, picture);
  return picture;
}

/** Two placed masks, with what the loops need of them. */
export interface Couple {
  a: Placed;
  b: Placed;
  pictureA: Picture;
  pictureB: Picture;
}

export function coupleOf(a: Placed, b: Placed): Couple {
  return { a, b, pictureA: pictureOf(a.mask), pictureB: pictureOf(b.mask) };
}

/** The tutorial loop: visits each pixel of A, maps it into B, rounds, and compares alphas. */
export function tutorialOverlaps({ a: { matrix: p }, b: { matrix: q }, pictureA, pictureB }: Couple): boolean {
  const inverse = 1 / (q.a * q.d - q.b * q.c);
  const acrossX = (q.d * p.a - q.c * p.b) * inverse;
  const acrossY = (q.a * p.b - q.b * p.a) * inverse;
  const downX = (q.d * p.c - q.c * p.d) * inverse;
  const downY = (q.a * p.d - q.b * p.c) * inverse;
  const startX = (q.d * (p.e - q.e) - q.c * (p.f - q.f)) * inverse + (acrossX + downX - 1) / 2;
  const startY = (q.a * (p.f - q.f) - q.b * (p.e - q.e)) * inverse + (acrossY + downY - 1) / 2;
  const { width, height, alphas } = pictureB;
  for (let row = 0, index = 0; row < pictureA.height; row++) {
    let x = startX + row * downX;
    let y = startY + row * downY;
    for (let column = 0; column < pictureA.width; column++, index++, x += acrossX, y += acrossY) {
      const u = Math.round(x);
      const v = Math.round(y);
      if (u >= 0 && u < width && v >= 0 && v < height && pictureA.alphas[index] > 0 && alphas[v * width + u] > 0)
        return true;
    }
  }
  return false;
}

/** For upright sprites at whole-pixel offsets: a byte loop over the boxes' intersection. */
export function byteLoopOverlaps({ a, b, pictureA, pictureB }: Couple): boolean {
  const offsetX = (b.matrix.e - a.matrix.e) | 0;
  const offsetY = (b.matrix.f - a.matrix.f) | 0;
  const left = Math.max(0, offsetX);
  const right = Math.min(pictureA.width, offsetX + pictureB.width);
  const bottom = Math.min(pictureA.height, offsetY + pictureB.height);
  const alphasA = pictureA.alphas;
  const alphasB = pictureB.alphas;
  for (let y = Math.max(0, offsetY); y < bottom; y++) {
    const rowA = y * pictureA.width;
    const rowB = (y - offsetY) * pictureB.width - offsetX;
    for (let x = left; x < right; x++) if (alphasA[rowA + x] > 0 && alphasB[rowB + x] > 0) return true;
  }
  return false;
}
