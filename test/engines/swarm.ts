// Sprites that drift, turn, change their looks and layers, die and are born. No answer of the
// system's steers them, so their events stay the same whatever becomes of contacts and moves.
import { addEntity, removeEntity } from "bitecs";
import { maskFromImage } from "hitmask/core";

export const SIDE = 240;
const COUNT = 80;

export function createRandom(seed) {
  let state = seed;
  const between = (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + (state / 0x100000000) * (high - low);
  };
  return { between, pick: (list) => list[Math.floor(between(0, list.length))] };
}

export function drawMask(width, height, isSolid) {
  const data = Uint8Array.from({ length: width * height }, (_, i) => 255 * isSolid(i % width, Math.floor(i / width)));
  return maskFromImage({ width, height, data });
}

export function createSwarm(world, system, masks) {
  const { Transform, Sprite, Collider } = system;
  const { between, pick } = createRandom(1);
  const squared = (x, y) => (x - 12) * (x - 12) + (y - 12) * (y - 12);
  const sheets = [
    drawMask(25, 25, (x, y) => squared(x, y) < 150),
    drawMask(25, 25, (x, y) => squared(x, y) < 150 && squared(x, y) > 100),
    drawMask(33, 9, (x, y) => y < 2 || x % 8 === 0),
    drawMask(20, 20, (x, y) => x === y),
    drawMask(12, 12, () => between(0, 1) < 0.3),
  ].map((mask) => masks.add(mask));

  /** Some keep to whole pixels and quarter turns, where ties abound. */
  function spawn() {
    const onGrid = between(0, 1) < 0.3;
    const snap = onGrid ? Math.round : (value) => value;
    const eid = system.attach(addEntity(world), {
      sheet: pick(sheets),
      x: snap(between(0, SIDE)),
      y: snap(between(0, SIDE)),
      rotation: snap(between(-8, 8)) * (Math.PI / 2),
      scaleX: onGrid ? 1 : between(0.3, 2),
      scaleY: onGrid ? 1 : pick([1, -1, 0.7]),
    });
    return { eid, dx: snap(between(-2, 2)), dy: snap(between(-2, 2)), spin: onGrid ? 0 : between(-0.1, 0.1) };
  }

  const sprites = Array.from({ length: COUNT }, spawn);
  return function update() {
    for (const { eid, dx, dy, spin } of sprites) {
      Transform.x[eid] = (Transform.x[eid] + dx + SIDE) % SIDE;
      Transform.y[eid] = (Transform.y[eid] + dy + SIDE) % SIDE;
      Transform.rotation[eid] += spin;
    }
    Sprite.sheet[pick(sprites).eid] = pick(sheets);
    Sprite.flipX[pick(sprites).eid] ^= 1;
    Collider.collidesWith[pick(sprites).eid] = pick([0, 1, 1, 1]);
    const doomed = pick(sprites);
    removeEntity(world, doomed.eid);
    Object.assign(doomed, spawn());
  };
}
