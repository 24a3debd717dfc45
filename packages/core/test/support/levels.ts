// Platform levels drawn by chance, a player who mashes the buttons, and what must hold at every frame.
import { countPixels, createSpace, getPixel, overlaps, place, toLocal } from "hitmask/core";
import { block, CORNER, chance, drawMask } from "./scenes";

export const HERO = 5000;
export const [SOLID, ONE_WAY, BODY, CRATE] = [1, 2, 4, 8];
export const FEET = { originX: 0.5, originY: 1 };
const [WIDTH, HEIGHT] = [384, 176];

/** A mask as one collider, or as one for each tile that has a solid pixel. */
export function cutUp(mask, side) {
  if (side === 0) return [{ mask, x: 0, y: 0 }];
  const tiles = [];
  for (let y = 0; y < mask.height; y += side) {
    for (let x = 0; x < mask.width; x += side) {
      tiles.push({ mask: drawMask(side, side, (u, v) => getPixel(mask, x + u, y + v), CORNER), x, y });
    }
  }
  return tiles.filter((tile) => countPixels(tile.mask) > 0);
}

/** The height of the floor in each column: flats, ledges, slopes and bowls. The first stretch is flat. */
export function anyFloor(random, width, { steepest = 1.6, ledge = 12 } = {}) {
  const floor = Array(64).fill(140);
  while (floor.length < width) {
    const [from, length] = [floor.at(-1), random.whole(16, 48)];
    const rise = random.between(0.1, steepest) * (from > 130 ? -1 : 1);
    const jump = random.whole(0, ledge) * Math.sign(rise);
    const heightAt = random.pick([
      () => from + jump,
      (i) => from + rise * i,
      (i) => from + Math.min(steepest / 4, 0.5) * length * (1 - ((2 * i) / length - 1) ** 2),
    ]);
    for (let i = 1; i <= length; i++) floor.push(Math.min(Math.max(Math.round(heightAt(i)), 96), 164));
  }
  return floor;
}

/** A room in a thin shell, with blocks and one-way shelves in it, and lifts, a seesaw and a press. */
export function anyLevel(random) {
  const floor = anyFloor(random, WIDTH);
  const shell = random.pick([1, 2, 8]);
  const isInRoom = (x, y) => x >= 8 && x < WIDTH - 8 && y >= 8 && y < floor[Math.floor(x)];
  const isNearRoom = (x, y) =>
    [-shell, 0, shell].some((dx) => isInRoom(x + dx, y - shell) || isInRoom(x + dx, y + shell));
  const anyRect = (height) => ({
    x: random.whole(80, 330),
    y: random.whole(50, 135),
    width: random.whole(8, 60),
    height,
  });
  const blocks = Array.from({ length: 4 }, () => anyRect(random.pick([1, 4, 16])));
  const shelves = Array.from({ length: 7 }, (_, i) => ({ ...anyRect(random.pick([1, 4])), y: 56 + 11 * i }));
  const isIn = (rects, x, y) => rects.some((r) => x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height);
  const solid = drawMask(WIDTH, HEIGHT, (x, y) => (isInRoom(x, y) ? isIn(blocks, x, y) : isNearRoom(x, y)), CORNER);
  const ledges = drawMask(WIDTH, HEIGHT, (x, y) => isIn(shelves, x, y), CORNER);

  const plank = (width, layer, poseAt) => ({
    mask: block(width, random.pick([1, 3, 8]), { originX: 0.5, originY: 0 }),
    layer,
    poseAt,
  });
  const wave =
    (period, phase = random.between(0, 7)) =>
    (frame) =>
      Math.sin(phase + frame / period);
  const [x, first, second, third] = [random.whole(100, 300), wave(random.between(12, 60)), wave(45), wave(30)];
  const press = plank(50, SOLID, (frame) => ({ x: 33, y: 140 - press.mask.height - 30 * (1 + Math.cos(frame / 25)) }));
  const anyLayer = () => random.pick([SOLID, ONE_WAY]);
  const planks = [
    press,
    plank(40, anyLayer(), (frame) => ({ x, y: 120 + 48 * first(frame) })),
    plank(36, anyLayer(), (frame) => ({ x: 200 + 90 * second(frame), y: 100 + 10 * first(frame) })),
    plank(70, anyLayer(), (frame) => ({ x: 400 - x, y: 105, rotation: 0.5 * third(frame) })),
  ];
  return { solid, ledges, shelves, planks, isInRoom, start: { x: 70, y: 40 } };
}

/** Frames of a hero with swinging limbs. All have a solid trunk from 3 to 9 pixels above the feet. */
export function anyFrames(random) {
  return Array.from({ length: 5 }, () => {
    const [width, height, arm, stride] = [
      2 * random.whole(4, 8),
      random.whole(14, 24),
      random.whole(2, 9),
      random.between(0, 0.6),
    ];
    const off = (x) => x + 0.5 - width / 2;
    const isSolid = random.pick([
      () => true,
      (x, y) => Math.hypot(off(x) / width, (y + 0.5) / height - 0.5) < 0.52,
      (x, y) => Math.abs(off(x)) < 2 + Math.max(y - height + 8, 0) * stride || (off(x) > 0 && Math.abs(y - arm) < 2),
    ]);
    return drawMask(width, height, isSolid, FEET);
  });
}

/** A game on a space. One on the system has the same calls. */
export function spaceGame() {
  const space = createSpace();
  return {
    put: (id, mask, pose, layer) => space.set(id, place(mask, pose), { layer }),
    teleport: (id) => space.teleport(id),
    move: (motion, options, id = HERO) => space.move(id, motion, options),
    placed: (id) => space.placed(id),
    step: () => space.step(),
  };
}

/** Plays a level, throws when a rule is broken, and returns each frame's result with the place that it ended at. */
export function play(
  level,
  frames,
  seed,
  { length = 2000, tile = 0, game = spaceGame(), scales = [1, 1, 0.75, 1.2] } = {},
) {
  const random = chance(seed);
  const { solid, ledges, planks, start } = level;
  let id = planks.length;
  for (const [mask, layer] of [
    [solid, SOLID],
    [ledges, ONE_WAY],
  ]) {
    for (const piece of cutUp(mask, tile)) game.put(id++, piece.mask, piece, layer);
  }
  const options = {
    oneWay: ONE_WAY,
    carry: random.odds(0.7),
    stepHeight: random.pick([0, 5]),
    snapDistance: random.pick([0, 6]),
    maxPushOut: random.pick([undefined, 8]),
  };
  const hero = { ...start, mask: frames[0], scale: scales[0], flipX: false };
  const referee = new Referee(level, game);
  const log = [];
  let [run, fall, stuckFor] = [0, 0, 0];
  for (let frame = 0; frame < length; frame++) {
    for (const [i, { mask, layer, poseAt }] of planks.entries()) game.put(i, mask, poseAt(frame), layer);
    if (random.odds(0.03)) run = random.pick([0, 1, -1, 2.5, -2.5, random.between(-5, 5)]);
    if (random.odds(0.2)) hero.mask = random.pick(frames);
    if (random.odds(0.05)) hero.flipX = !hero.flipX;
    if (random.odds(0.02)) hero.scale = random.pick(scales);
    const [jumps, drops, steps] = [random.odds(0.04), random.odds(0.01), random.odds(0.5)];
    const respawns = stuckFor > 60;
    if (respawns) Object.assign(hero, start);
    game.put(HERO, hero.mask, hero, BODY);
    if (respawns) game.teleport(HERO);
    if (steps) game.step();
    fall = jumps && log.at(-1)?.grounded ? -7.5 : Math.min(fall + 0.5, 9);
    const result = game.move({ dx: run, dy: fall }, { ...options, layers: drops ? SOLID : SOLID | ONE_WAY });
    const { x, y } = game.placed(HERO);
    const fault = referee.faultOf(result, hero, { isFresh: respawns, drops });
    log.push({ ...result, x, y, run, fall, mask: frames.indexOf(hero.mask), scale: hero.scale, drops });
    if (fault) throw Object.assign(new Error(`Frame ${frame}, at ${x}, ${y}: ${fault}.`), { log, options });
    Object.assign(hero, { x, y });
    if (result.grounded || result.stuck || (fall < 0 && result.hits.some((hit) => hit.normalY > 0.7))) fall = 0;
    stuckFor = result.stuck ? stuckFor + 1 : 0;
  }
  return log;
}

/** Judges from the level's own description, and shares no code with the mover. */
class Referee {
  constructor(level, game) {
    Object.assign(this, { level, game, rock: place(level.solid), last: null, graceFrames: 0 });
  }

  /** Nothing stops a plank from going right through a hero who is stuck. */
  forgetPlanksThatPassed(hero) {
    for (const [id, was] of this.last?.sides.entries() ?? []) {
      const plank = this.game.placed(id);
      if (!overlaps(hero, plank) && was?.y < 0 !== toLocal(plank, { x: hero.x, y: hero.y - 4 }).y < 0)
        this.last.sides[id] = null;
    }
  }

  faultOf({ stuck, stuckIn, dx, dy }, before, { isFresh, drops }) {
    const { level, game } = this;
    const hero = game.placed(HERO);
    if (isFresh) this.last = null;
    if (Math.hypot(hero.x - before.x - dx, hero.y - before.y - dy) > 1e-3) return "dx and dy are not how far it went";
    if (stuck !== stuckIn.length > 0) return "stuckIn does not go with stuck";
    if (this.wasStuck) this.forgetPlanksThatPassed(place(before.mask, before));
    this.wasStuck = stuck;
    if (stuck) return dx === 0 && dy === 0 ? null : "it is stuck, and has moved";
    const planks = level.planks.map(({ layer }, id) => ({ layer, placed: game.placed(id) }));
    if (overlaps(hero, this.rock)) return "it is in the rock";
    if (planks.some(({ layer, placed }) => layer === SOLID && overlaps(hero, placed))) return "it is in a plank";
    const trunk = { x: hero.x, y: hero.y - 4 };
    if (!level.isInRoom(trunk.x, trunk.y)) return "it has left the room";

    const { last } = this;
    const sides = planks.map(({ layer, placed }) => ({
      ...toLocal(placed, trunk),
      isIn: overlaps(hero, placed),
      layer,
      width: placed.mask.width,
    }));
    this.last = { x: hero.x, y: hero.y, sides };
    this.graceFrames = drops ? 30 : this.graceFrames - 1;
    if (last === null) return null;
    const mayDrop = this.graceFrames > 0;
    for (const [i, now] of sides.entries()) {
      const was = last.sides[i];
      if (was === null) continue;
      if (![was, now].every(({ x }) => x > 4 && x < now.width - 4)) continue;
      if (now.layer === SOLID && was.y < 0 !== now.y < 0) return `it has crossed plank ${i}`;
      if (now.layer === ONE_WAY && !mayDrop && was.y < 0 && !was.isIn && (now.isIn || now.y > 0))
        return `it has sunk into plank ${i}`;
    }
    const isOver = (shelf, { x }) => x > shelf.x + 1 && x < shelf.x + shelf.width - 1;
    const hasSunk = (shelf) =>
      isOver(shelf, last) && isOver(shelf, hero) && last.y < shelf.y + 1e-3 && hero.y > shelf.y + 0.01;
    return !mayDrop && level.shelves.some(hasSunk) ? "it has sunk into a shelf" : null;
  }
}

/**
 * Plays a level with walkers who push, crates, a stack on a lift, and two fast presses. All move in a random order. It
 * throws when a rule is broken, and returns where each was in each frame, and how often each kind of thing happened.
 */
export function playCrowd(level, seed, { length = 500, tile = 0, game = spaceGame() } = {}) {
  const random = chance(seed);
  const [stroke, reach] = [random.between(6, 30), random.between(10, 45)];
  const shuttle = (frame, speed, span, rest) =>
    Math.max(span - Math.abs(((frame * speed) % (2 * span + rest * speed)) - span), 0);
  const planks = [
    ...level.planks,
    {
      mask: block(40, 2, FEET),
      layer: SOLID,
      poseAt: (frame) => ({ x: 150, y: 20 + shuttle(frame, stroke, 150, 60) }),
    },
    {
      mask: block(2, 50, FEET),
      layer: SOLID,
      poseAt: (frame) => ({ x: 380 - shuttle(frame, reach, 200, 90), y: 150 }),
    },
    {
      mask: block(36, 3, { originY: 0 }),
      layer: SOLID,
      poseAt: (frame) => ({ x: 45, y: 70 + 22 * Math.sin(frame / 15) }),
    },
  ];
  let id = planks.length;
  for (const piece of cutUp(level.solid, tile)) game.put(id++, piece.mask, piece, SOLID);
  for (const piece of cutUp(level.ledges, tile)) game.put(id++, piece.mask, piece, ONE_WAY);
  const movers = Array.from({ length: 9 }, (_, i) => {
    const isCrate = i % 3 !== 2;
    const home = i < 3 ? { x: 45, y: 70 - 10 * i } : { x: 30 + 35 * i, y: 40 };
    const mask = isCrate ? block(random.whole(8, 16), 10, FEET) : random.pick(anyFrames(random));
    const options = { oneWay: ONE_WAY, carry: random.odds(0.8), snapDistance: random.pick([0, 4]) };
    if (!isCrate)
      Object.assign(options, { push: CRATE, stepHeight: random.pick([0, 5]), cornerSlip: random.pick([0, 3]) });
    return { id: HERO + i, isCrate, home, mask, options, run: 0, fall: 0, stuckFor: 99, sides: [] };
  });
  const rock = place(level.solid);
  const [log, counts] = [[], { pushed: 0, lifted: 0, stuck: 0 }];
  for (let frame = 0; frame < length; frame++) {
    for (const [i, { mask, layer, poseAt }] of planks.entries()) game.put(i, mask, poseAt(frame), layer);
    for (const mover of movers.filter(({ stuckFor }) => stuckFor > 20)) {
      const home = place(mover.mask, mover.home);
      if (frame > 0 && movers.some((other) => overlaps(home, game.placed(other.id)))) continue;
      game.put(mover.id, mover.mask, mover.home, mover.isCrate ? CRATE : BODY);
      game.teleport(mover.id);
      Object.assign(mover, { stuckFor: 0, sides: [] });
    }
    if (random.odds(0.5)) game.step();
    const order = movers.map((mover) => [random.next(), mover]).sort(([p], [q]) => p - q);
    for (const [, mover] of order) {
      if (!mover.isCrate && random.odds(0.02)) mover.run = random.pick([1, -1, 2.5, -2.5]);
      mover.fall = !mover.isCrate && mover.grounded && random.odds(0.02) ? -6 : Math.min(mover.fall + 0.5, 9);
      const before = movers.map((other) => game.placed(other.id));
      const { grounded, onCeiling, stuck, shoved } = game.move(
        { dx: mover.run, dy: mover.fall },
        mover.options,
        mover.id,
      );
      const others = movers.filter(
        ({ id }, i) => id !== mover.id && (game.placed(id).x !== before[i].x || game.placed(id).y !== before[i].y),
      );
      if (others.length > shoved.length) throw new Error(`Frame ${frame}: ${mover.id} has moved others than it lists.`);
      if (shoved.length > 0) counts[mover.isCrate ? "lifted" : "pushed"]++;
      counts.stuck += stuck;
      Object.assign(mover, { grounded, stuckFor: stuck ? mover.stuckFor + 1 : 0 });
      if (grounded || onCeiling || stuck) mover.fall = 0;
    }
    for (const mover of movers) {
      const fault = faultAmong(mover, movers, planks, { level, rock, game });
      const { x, y } = game.placed(mover.id);
      if (fault) throw Object.assign(new Error(`Frame ${frame}: ${mover.id}, at ${x}, ${y}, ${fault}.`), { log });
      log.push({ x, y, grounded: mover.grounded, stuck: mover.stuckFor > 0 });
    }
  }
  return { log, ...counts };
}

/** It notes on which side of each plank the mover is, for the next frame. */
function faultAmong(mover, movers, planks, { level, rock, game }) {
  const placed = game.placed(mover.id);
  const trunk = { x: placed.x, y: placed.y - 5 };
  const { sides, stuckFor } = mover;
  mover.sides = stuckFor > 0 ? [] : planks.map((_, i) => toLocal(game.placed(i), trunk));
  if (!level.isInRoom(trunk.x, trunk.y)) return "has left the room";
  if (stuckFor > 0) return null;
  if (overlaps(placed, rock)) return "is in the rock";
  const other = movers.find(({ id }) => id !== mover.id && overlaps(placed, game.placed(id)));
  if (other) return `is in ${other.id}`;
  for (const [i, { layer, mask }] of planks.entries()) {
    if (layer !== SOLID) continue;
    if (overlaps(placed, game.placed(i))) return `is in plank ${i}`;
    const [along, across, size] = mask.width > mask.height ? ["x", "y", mask.width] : ["y", "x", mask.height];
    const ends = sides[i] ? [sides[i], mover.sides[i]] : [];
    const isBeside = ends.length > 0 && ends.every((end) => end[along] > 4 && end[along] < size - 4);
    if (isBeside && ends[0][across] < 0 !== ends[1][across] < 0) return `has crossed plank ${i}`;
  }
  return null;
}

/** The first frame at which two plays differ by more than the tolerance, or null. */
export function firstDifference(one, other) {
  const frame = one.findIndex(
    ({ x, y, grounded, stuck }, i) =>
      Math.hypot(x - other[i].x, y - other[i].y) > 1e-3 || grounded !== other[i].grounded || stuck !== other[i].stuck,
  );
  return frame < 0 ? null : { frame, one: one[frame], other: other[frame] };
}
