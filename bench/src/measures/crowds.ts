// `separate` through the system, against Rapier's step. Both sides' depths are of the sprites' pixels, by `contact`.

import RAPIER from "@dimforge/rapier2d-compat";
import { addEntity, createWorld } from "bitecs";
import { boxMask, createMaskStore, createSpace, type Mask, type Point, place, type Separation } from "hitmask/core";
import { createCollisionSystem } from "hitmask/ecs";
import type { Body, Crowd, Player } from "../crowds";
import { rapierPlayer } from "../peers/rapier-crowd";
import { type Figures, race } from "../timing";

const [BODIES, WALLS] = [1, 2];
const ROUNDS = 60;
/** Steps over which depths and jitter are taken, and steps that a horde stands still before its jitter is. */
const SAMPLES = 10;
const RESTING = 120;

function wallsOf({ blocks, ground }: Crowd): Array<Point & { mask: Mask }> {
  const walls = blocks.map(({ x, y, width, height }) => ({
    x: x + width / 2,
    y: y + height / 2,
    mask: boxMask(width, height),
  }));
  return ground ? [...walls, { x: 0, y: 0, mask: ground }] : walls;
}

export function hitmaskPlayer(crowd: Crowd): Player {
  const world = createWorld();
  const masks = createMaskStore();
  const sheets = crowd.masks.map((mask) => masks.add(mask));
  const collisions = createCollisionSystem(world, { masks });
  const { Transform, Sprite } = collisions;
  const bodies = crowd.bodies.map((body) => ({ ...body }));
  const eids = bodies.map(({ x, y, rotation, frame }) =>
    collisions.attach(addEntity(world), { x, y, rotation, sheet: sheets[frame], layer: BODIES }),
  );
  for (const { x, y, mask } of wallsOf(crowd)) {
    collisions.attach(addEntity(world), { x, y, sheet: masks.add(mask), layer: WALLS, collidesWith: BODIES });
  }
  let separation: Separation;
  return {
    bodies,
    move(step, isAnimated) {
      bodies.forEach((body, index) => {
        crowd.steer(body);
        if (isAnimated && crowd.frameAt) body.frame = crowd.frameAt(index, step);
        Sprite.sheet[eids[index]] = sheets[body.frame];
        Transform.x[eids[index]] += body.dx;
        Transform.y[eids[index]] += body.dy;
        Transform.rotation[eids[index]] += body.spin;
      });
    },
    solve() {
      separation = collisions.separate({ layers: BODIES });
    },
    read() {
      const { count, a, b, normalX, normalY, dx, dy } = separation;
      bodies.forEach((body, index) => {
        body.x = Transform.x[eids[index]];
        body.y = Transform.y[eids[index]];
        body.rotation = Transform.rotation[eids[index]];
        if (crowd.isBouncy) return;
        body.dx = dx[eids[index]];
        body.dy = dy[eids[index]];
      });
      for (let i = 0; i < count && crowd.isBouncy; i++)
        bounce(bodies[a[i] - eids[0]], bodies[b[i] - eids[0]], normalX[i], normalY[i]);
      collisions.step(world);
    },
  };
}

function bounce(a: Body, b: Body, normalX: number, normalY: number): void {
  const closing = Math.min((a.dx - b.dx) * normalX + (a.dy - b.dy) * normalY, 0);
  a.dx -= closing * normalX;
  a.dy -= closing * normalY;
  b.dx += closing * normalX;
  b.dy += closing * normalY;
}

/** The depth of each pair that overlaps. */
function depthsOf(crowd: Crowd, bodies: readonly Body[]): number[] {
  const space = createSpace();
  for (const [id, { frame, x, y, rotation }] of bodies.entries())
    space.set(id, place(crowd.masks[frame], { x, y, rotation }));
  for (const [index, { mask, x, y }] of wallsOf(crowd).entries()) {
    space.set(bodies.length + index, place(mask, { x, y }), { layer: WALLS, collidesWith: BODIES });
  }
  const { count, a, b } = space.step();
  return Array.from({ length: count }, (_, i) => space.contact(a[i], b[i])?.depth ?? 0);
}

function play(player: Player, from: number, steps: number, isAnimated = true): void {
  for (let step = from; step < from + steps; step++) {
    player.move(step, isAnimated);
    player.solve();
    player.read();
  }
}

/** The mean change of a body's motion from one step to the next. */
function jitterOf(player: Player, from: number, isAnimated: boolean): number {
  const trail = Array.from({ length: SAMPLES + 2 }, (_, step) => {
    play(player, from + step, 1, isAnimated);
    return player.bodies.map(({ x, y }) => ({ x, y }));
  });
  const changes = trail
    .slice(2)
    .flatMap((now, step) =>
      now.map(({ x, y }, i) =>
        Math.hypot(x - 2 * trail[step + 1][i].x + trail[step][i].x, y - 2 * trail[step + 1][i].y + trail[step][i].y),
      ),
    );
  return meanOf(changes);
}

const meanOf = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

export function qualityOf(crowd: Crowd, player: Player, from: number): Figures {
  const depths = Array.from({ length: SAMPLES }, (_, sample) => {
    play(player, from + 3 * sample, 3);
    return depthsOf(crowd, player.bodies);
  }).flat();
  const figures: Figures = {
    overlaps: depths.length / SAMPLES,
    mean: meanOf(depths),
    worst: depths.reduce((p, q) => Math.max(p, q), 0),
  };
  if (crowd.isBouncy) return figures;
  figures.walking = jitterOf(player, from + 3 * SAMPLES, true);
  play(player, 0, RESTING, false);
  figures.jitter = jitterOf(player, 0, false);
  figures.escapes = player.bodies.filter(crowd.hasEscaped).length;
  return figures;
}

export async function measureCrowd(crowd: Crowd): Promise<Figures> {
  await RAPIER.init();
  const players = { hitmask: hitmaskPlayer(crowd), rapier: rapierPlayer(crowd) };
  const both = Object.values(players);
  for (const player of both) play(player, 0, crowd.settling);
  let step = crowd.settling;
  const figures: Figures = race({
    contestants: { hitmask: players.hitmask.solve, rapier: players.rapier.solve },
    rounds: ROUNDS,
    before() {
      for (const player of both) player.move(step, true);
      step++;
    },
    after() {
      for (const player of both) player.read();
    },
  });
  for (const [side, player] of Object.entries(players)) {
    for (const [name, value] of Object.entries(qualityOf(crowd, player, step))) figures[`${side}.${name}`] = value;
  }
  return figures;
}
