import { getHeapStatistics } from "node:v8";
import type { Scene } from "../scenes";
import { type Figures, median } from "../timing";

const RING = 8;

function timeOf(run: () => unknown): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

/** With a ring of snapshots: a `step`, a `snapshot`, a `restore`, `both` of those, the step `after` it, and bytes of `garbage`. */
export function measureRollback({ world, collisions, move }: Scene): Figures {
  const { Transform } = collisions;
  const step = (): unknown => collisions.step(world);
  move();
  step();
  const ring = Array.from({ length: RING }, () => collisions.snapshot());
  const rounds = Array.from({ length: 240 }, (_, round) => {
    const saved = ring[round % RING];
    const poses = [Transform.x.slice(), Transform.y.slice(), Transform.rotation.slice()];
    const snapshot = timeOf(() => collisions.snapshot(saved));
    move();
    step();
    move();
    const ordinary = timeOf(step);
    for (const [index, name] of (["x", "y", "rotation"] as const).entries()) Transform[name].set(poses[index]);
    const restore = timeOf(() => collisions.restore(saved));
    move();
    const after = timeOf(step);
    const idle = -getHeapStatistics().used_heap_size + getHeapStatistics().used_heap_size;
    const before = getHeapStatistics().used_heap_size;
    collisions.snapshot(saved);
    return {
      step: ordinary,
      snapshot,
      restore,
      both: snapshot + restore,
      after,
      garbage: getHeapStatistics().used_heap_size - before - idle,
    };
  }).slice(80);
  const names = Object.keys(rounds[0]) as Array<keyof (typeof rounds)[0]>;
  return Object.fromEntries(names.map((name) => [name, median(rounds.map((round) => round[name]))]));
}
