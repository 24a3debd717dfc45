// Asteroids in three sizes. Each has a bite out of its side, and the large ones a hole right through.

import { createRandom } from "../../src/random";
import { CYAN, GOLD, type Ramp, ROCK } from "./palette";
import { type Drawings, type Layer, type Picture, paint } from "./picture";
import { circle, ellipse, grow, intersect, polygon, rotate, type Shape, subtract, TURN, type Vertex } from "./shapes";

const CORNERS = 12;
const CRATERS = 5;
const SMALLEST_WITH_HOLE = 80;

function asteroid(size: number, seed: number, ore: Ramp): Picture {
  const random = createRandom(seed);
  const radius = size / 2 - 4;
  const bearing = random(0, TURN);
  /** A place in the rock, given in turns and radii. */
  const at = (turns: number, reach: number): Vertex => [
    radius * reach * Math.cos(bearing + turns * TURN),
    radius * reach * Math.sin(bearing + turns * TURN),
  ];

  const corners = Array.from({ length: CORNERS }, (_, i) => at((i + random(-0.3, 0.3)) / CORNERS, random(0.8, 1.02)));
  const holes: Shape[] = [circle(...at(0, 0.95), radius * 0.33)];
  if (size >= SMALLEST_WITH_HOLE) holes.push(rotate(ellipse(...at(0.45, 0.2), radius * 0.32, radius * 0.25), 0.4));
  const body = subtract(grow(polygon(...corners), 2), ...holes);

  const dent = (place: Vertex, across: number, ramp: Ramp, tone: number): Layer => ({
    shape: intersect(circle(...place, across), grow(body, -1.5)),
    ramp,
    tone,
    relief: -across * 0.7,
    decal: true,
  });
  const craters = Array.from({ length: CRATERS }, (_, i) =>
    dent(at((i + 0.9) / (CRATERS + 1), random(0.5, 0.68)), radius * random(0.1, 0.21), ROCK, 1.7),
  );
  const grains = Array.from({ length: size / 4 }, (_, i) => {
    const place = at(random(0, 1), random(0.15, 0.9));
    return i % 3 === 0 ? dent(place, random(1, 2), ore, 3) : dent(place, random(0.7, 1.7), ROCK, 1.8);
  });
  return paint(size, size, [{ shape: body, ramp: ROCK, relief: radius * 0.42, tone: 2.25 }, ...grains, ...craters]);
}

export const asteroids: Drawings = {
  "asteroid-large-a": asteroid(100, 3, GOLD),
  "asteroid-large-b": asteroid(100, 21, CYAN),
  "asteroid-medium-a": asteroid(64, 5, GOLD),
  "asteroid-medium-b": asteroid(64, 12, CYAN),
  "asteroid-small-a": asteroid(32, 2, GOLD),
  "asteroid-small-b": asteroid(32, 9, CYAN),
};
