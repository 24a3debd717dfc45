// Small scenes, written out or drawn by chance.
import fc from "fast-check";
import { maskFromImage, maskFromText, place, placeWithMatrix, toWorld } from "hitmask/core";
import { readSharedJson, readSharedPng } from "../../../../test/support/shared";

export const CORNER = { originX: 0, originY: 0 };

/** A mask with its origin in the corner. "/" starts a new row. */
export const shape = (text, origin = CORNER) => maskFromText(text.split("/"), origin);
export const at = (text, x = 0, y = 0, pose = {}) => place(shape(text), { x, y, ...pose });
export const pixel = (x, y) => at("#", x, y);

export function drawMask(width, height, isSolid, origin = undefined) {
  const data = Uint8Array.from({ length: width * height }, (_, i) =>
    isSolid(i % width, Math.floor(i / width)) ? 255 : 0,
  );
  return maskFromImage({ width, height, data }, origin);
}

export const block = (width, height, origin = CORNER) => drawMask(width, height, () => true, origin);
export const disc = (radius) =>
  drawMask(2 * radius, 2 * radius, (x, y) => Math.hypot(x + 0.5 - radius, y + 0.5 - radius) < radius);

export const moved = ({ mask, matrix }, dx, dy) =>
  placeWithMatrix(mask, { ...matrix, e: matrix.e + dx, f: matrix.f + dy });

export const degreesBetween = (p, q) => (Math.acos(Math.min(p[0] * q[0] + p[1] * q[1], 1)) * 180) / Math.PI;

/**
 * Ground through (0, 0) that rises to the right at `angle`, drawn in a mask that is itself turned by
 * `rotation`. `pointAt` goes along it and above it.
 */
export function slope(angle, rotation = 0, thickness = Infinity, side = 128) {
  const normal = [-Math.sin(angle), -Math.cos(angle)];
  const heightAt = (x, y) =>
    -Math.sin(angle + rotation) * (x - side / 2 + 0.5) - Math.cos(angle + rotation) * (y - side / 2 + 0.5);
  const mask = drawMask(side, side, (x, y) => heightAt(x, y) < 0 && heightAt(x, y) > -thickness);
  const pointAt = (along, above) => ({
    x: -normal[1] * along + normal[0] * above,
    y: normal[0] * along + normal[1] * above,
  });
  return { placed: place(mask, { rotation }), normal, pointAt };
}

/** Evenly spread numbers from a seed, with helpers. */
export function chance(seed) {
  let state = seed | 0;
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + next() * (high - low);
  const whole = (low, high) => Math.floor(between(low, high + 1));
  return { next, between, whole, pick: (list) => list[whole(0, list.length - 1)], odds: (share) => next() < share };
}

/** Checks a property that draws its own scene. fast-check gives the seeds, and reports the one that failed. */
export function forAllScenes(numRuns, check) {
  const property = fc.property(fc.noBias(fc.noShrink(fc.integer())), (seed) => void check(chance(seed)));
  fc.assert(property, { numRuns: numRuns * Number(process.env.RUNS ?? 1) });
}

/** Noise, blobs, rings and lines, often with a width at a word's edge. At least one pixel is solid. */
export function anyMask(random, maxSide = 20) {
  const wide = random.odds(0.25);
  const width = wide ? random.pick([31, 32, 33, 63, 64, 65]) : random.whole(1, maxSide);
  const height = random.whole(1, wide ? 5 : maxSide);
  const density = random.pick([0.03, 0.2, 0.5, 0.9, 1]);
  const radius = (x, y) => Math.hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1);
  const isSolid = random.pick([
    () => random.odds(density),
    (x, y) => radius(x, y) < 0.9,
    (x, y) => Math.abs(radius(x, y) - 0.8) < 0.15,
    (x, y) => Math.floor((x * height) / width) === y,
  ]);
  const [keptX, keptY] = [random.whole(0, width - 1), random.whole(0, height - 1)];
  return drawMask(width, height, (x, y) => (x === keptX && y === keptY) || isSolid(x, y));
}

/** A turn with flips, and sometimes uneven scale and shear, at about this scale. */
export function anyLinear(random, scale) {
  const angle = random.odds(0.3) ? random.whole(0, 3) * (Math.PI / 2) : random.between(0, 7);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((v) => (Math.abs(v) < 1e-12 ? 0 : v));
  const scaleX = scale * random.pick([1, 1, -1]);
  const scaleY = scale * random.pick([1, 1, 1, -1, random.between(0.1, 1)]);
  const shear = random.odds(0.25) ? random.between(-2, 2) : 0;
  return { a: cos * scaleX, b: sin * scaleX, c: (shear * cos - sin) * scaleY, d: (shear * sin + cos) * scaleY };
}

/** Two placed masks, with a grid point of one on, or very near, a grid point of the other. */
export function anyPair(random, { maxRatio = 1e6, maxSide = 20 } = {}) {
  const ratio = random.pick([1, 1, random.between(1, Math.min(6, maxRatio)), maxRatio ** random.next(), maxRatio]);
  const small = random.pick([1, 0.1, 0.01]) * (ratio > 1e5 ? 0.4 : 1);
  const far = random.pick([0, 100, 1e8 * small]);
  const linear = anyLinear(random, small);
  const a = placeWithMatrix(anyMask(random, maxSide), { ...linear, e: far, f: -far });
  const b = placeWithMatrix(anyMask(random, maxSide), {
    ...(random.odds(0.2) ? linear : anyLinear(random, small * ratio)),
    e: 0,
    f: 0,
  });
  const gridPoint = (placed) =>
    toWorld(placed, { x: random.whole(0, placed.mask.width), y: random.whole(0, placed.mask.height) });
  const [p, q] = [gridPoint(a), gridPoint(b)];
  const jitter = small * random.pick([0, 0.0003, 0.01, 1, 5]);
  const near = moved(b, p.x - q.x + random.between(-jitter, jitter), p.y - q.y + random.between(-jitter, jitter));
  return random.odds(0.5) ? [a, near] : [near, a];
}

/** The answers of GEOS and pygame, with readers for their masks and placements. */
export function readVectors() {
  const vectors = readSharedJson("vectors/space-shooter.json");
  const image = readSharedPng(vectors.image);
  const maskOf = ([x, y, width, height]) => maskFromImage(image, { rect: { x, y, width, height }, ...CORNER });
  const placedOf = ({ rect, matrix: [a, b, c, d, e, f] }) => placeWithMatrix(maskOf(rect), { a, b, c, d, e, f });
  return { ...vectors, maskOf, placedOf };
}
