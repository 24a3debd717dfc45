// A world with a system, in which a scene takes a line or two.
import { addComponents, addEntity, createWorld } from "bitecs";
import { createMaskStore, Phase } from "hitmask/core";
import { createCollisionSystem } from "hitmask/ecs";
import { rowsOf } from "../../../core/test/support/model";
import { shape } from "../../../core/test/support/scenes";

export const { Begin, Stay, End } = Phase;

/** Sheet 0 is one pixel, with its origin in the corner. What `onInvalid` is told collects in `reports`. */
export function createGame(options = {}, world = createWorld()) {
  const masks = createMaskStore();
  masks.add(shape("#"));
  const reports = [];
  const onInvalid = (error, eid) => reports.push([eid, error.message]);
  const system = createCollisionSystem(world, { masks, capacity: 200, onInvalid, ...options });
  return {
    world,
    masks,
    system,
    reports,
    /** `shape` is a mask or its text, and the other values go to `attach`. */
    spawn({ shape: mask, ...values } = {}, ...components) {
      const sheet = mask && masks.add(typeof mask === "string" ? shape(mask) : mask);
      const eid = system.attach(addEntity(world), { sheet, ...values });
      addComponents(world, eid, components);
      return eid;
    },
    /** Returns the events as rows of [a, b, phase, removed]. */
    step() {
      system.step(world);
      return rowsOf(system.events);
    },
  };
}

/** Entities 1 and 2, which began to touch in the step just taken. */
export function createTouchingPair(options = {}) {
  const game = createGame(options);
  game.spawn();
  game.spawn();
  game.step();
  return game;
}

export const pairsOf = (collisions) => Array.from(collisions, ({ self, other }) => [self, other]);

/** An entity's cells in all three components. */
export function cellsOf({ Transform, Sprite, Collider }, eid) {
  const arrays = Object.entries({ ...Transform, ...Sprite, ...Collider });
  return Object.fromEntries(arrays.map(([name, array]) => [name, array[eid]]));
}

export const DEFAULTS = {
  ...{ x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1 },
  ...{ sheet: 0, frame: 0, flipX: 0, flipY: 0 },
  ...{ layer: 1, collidesWith: 0xffffffff, continuous: 0, sensor: 0 },
};

/** No value here is a default. */
export const UNUSUAL = {
  ...{ x: 0.1, y: -7, rotation: 2, scaleX: 3, scaleY: -4 },
  ...{ sheet: 5, frame: 6, flipX: 1, flipY: 1 },
  ...{ layer: 0x80000000, collidesWith: 0, continuous: 1, sensor: 1 },
};
