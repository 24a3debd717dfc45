// Whole levels through the system, with positions in Float32Array columns, and on a real map.
import { addEntity, createWorld } from "bitecs";
import { loadSheet, loadTileLayer } from "hitmask/assets";
import { createMask, createMaskStore, getPixel } from "hitmask/core";
import { createCollisionSystem } from "hitmask/ecs";
import { expect, test } from "vitest";
import { sharedPath, testWithData } from "../../../test/support/shared";
import { anyFrames, anyLevel, FEET, firstDifference, HERO, play, playCrowd } from "../../core/test/support/levels";
import { CORNER, chance, drawMask, forAllScenes } from "../../core/test/support/scenes";

/** The calls of `spaceGame`, on a system. */
function systemGame() {
  const [world, masks, capacity] = [createWorld(), createMaskStore(), 2000];
  const Position = { x: new Float32Array(capacity), y: new Float32Array(capacity) };
  const system = createCollisionSystem(world, { masks, capacity, columns: Position });
  const [eids, sheets] = [new Map(), new Map()];
  return {
    put(id, mask, { x, y, rotation = 0, scale = 1, flipX = false }, layer) {
      if (!eids.has(id)) eids.set(id, addEntity(world));
      if (!sheets.has(mask)) sheets.set(mask, masks.add(mask));
      [Position.x[eids.get(id)], Position.y[eids.get(id)]] = [x, y];
      system.attach(eids.get(id), { sheet: sheets.get(mask), rotation, scaleX: scale, scaleY: scale, flipX, layer });
      system.refresh(eids.get(id));
    },
    teleport: (id) => system.teleport(eids.get(id)),
    move: (motion, options, id = HERO) => system.move(eids.get(id), motion, options),
    placed: (id) => system.placed(eids.get(id)),
    step: () => system.step(world),
  };
}

test("a random level holds a hero in Float32Array columns, as one mask and as tiles", () => {
  forAllScenes(1, (random) => {
    const [level, frames, seed] = [anyLevel(random), anyFrames(random), random.whole(0, 1e9)];
    const [whole, tiled] = [0, 16].map((tile) => play(level, frames, seed, { tile, game: systemGame() }));
    expect(firstDifference(whole, tiled)).toBeNull();
    expect(whole.every(({ x, y }) => x === Math.fround(x) && y === Math.fround(y))).toBe(true);
    expect(whole.filter(({ grounded }) => grounded).length).toBeGreaterThan(500);
  });
});

test("a random level holds walkers, crates and stacks in Float32Array columns", () => {
  forAllScenes(1, (random) => {
    const { log, pushed, lifted } = playCrowd(anyLevel(random), random.whole(0, 1e9), { game: systemGame() });
    expect(log.every(({ x, y }) => x === Math.fround(x) && y === Math.fround(y))).toBe(true);
    expect(pushed + lifted).toBeGreaterThan(10);
  });
});

testWithData("a real map holds a real walk cycle, as one mask and as tiles", async () => {
  const map = sharedPath("data/formats/tiled/hadley-platformer/tilemaps/platformer.json");
  const [ground] = await loadTileLayer({ map, layer: "Ground" });
  const { frames } = await loadSheet({
    atlas: sharedPath("data/formats/aseprite/flixel-kenney-player/player.json"),
    ...FEET,
  });
  const isGround = (x, y) => getPixel(ground.mask, x - ground.x, y - ground.y);
  const isInFrame = (x, y) => x >= 1 && x < 1279 && y >= 1 && y < 639;
  const solid = drawMask(1280, 640, (x, y) => !isInFrame(x, y) || isGround(x, y), CORNER);
  const level = {
    solid,
    ledges: createMask(0, 0),
    shelves: [],
    planks: [],
    isInRoom: isInFrame,
    start: { x: 160, y: 192 },
  };
  const seed = chance(Number(process.env.SEED ?? 1)).whole(0, 1e9);
  const options = { scales: [0.5, 0.5, 0.4], length: 2000 };
  const whole = play(level, frames, seed, options);
  expect(firstDifference(whole, play(level, frames, seed, { ...options, tile: 32 }))).toBeNull();
  const rounded = play(level, frames, seed, { ...options, tile: 32, game: systemGame() });
  for (const log of [whole, rounded]) {
    expect(log.filter(({ grounded }) => grounded).length).toBeGreaterThan(500);
    expect(log.filter(({ stuck }) => stuck).length).toBeLessThan(100);
  }
});
