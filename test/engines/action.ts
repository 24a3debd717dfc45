// What has fractions in it: walkers on rough ground, bullets that cross them, and questions put to the swarm.
import { addEntity, createWorld } from "bitecs";
import { createCollisionSystem } from "hitmask/ecs";
import { createRandom, drawMask, SIDE } from "./swarm";

export function createQuestions(system, record) {
  const { between, pick } = createRandom(2);
  const anyMotion = () => ({ dx: between(-60, 60), dy: between(-60, 60) });
  return function ask() {
    record("rays", system.raycast({ x: between(0, SIDE), y: between(0, SIDE), ...anyMotion() }));
    const pair = pick([...system.colliding()]);
    record("contacts", system.contact(pair.self, pair.other));
    record("sweeps", system.sweep(pick(system.queryRect({ x: 0, y: 0, width: SIDE, height: 80 })), anyMotion()));
  };
}

export function createCave(masks, record) {
  const world = createWorld();
  const system = createCollisionSystem(world, { masks, capacity: 10 });
  const { Transform } = system;
  const { between } = createRandom(3);
  const spawn = (mask, values) => system.attach(addEntity(world), { sheet: masks.add(mask), ...values });

  const isRock = (x, y) => x < 4 || x > 195 || y < 4 || y > 70 + Math.abs((x % 50) - 25) * 0.6;
  spawn(drawMask(200, 100, isRock), { rotation: 0.1 });
  const body = drawMask(7, 11, (x, y) => y > 2 || Math.abs(x - 3) < 2);
  const walkers = [-50, 50].map((x) => ({ eid: spawn(body, { x }), dx: 1 }));
  const bullet = spawn(
    drawMask(3, 1, () => true),
    { continuous: true, sensor: true },
  );

  return function update() {
    for (const walker of walkers) {
      if (between(0, 1) < 0.03) walker.dx = between(-3, 3);
      record("moves", system.move(walker.eid, { dx: walker.dx, dy: 2 }, { stepHeight: 2, snapDistance: 3 }));
    }
    Transform.x[bullet] = between(-120, 120);
    Transform.y[bullet] = between(0, 60);
    Transform.rotation[bullet] = between(0, 7);
    system.step(world);
    for (const { self, other, fraction } of system.colliding()) {
      record(fraction < 1 ? "crossings" : "contacts", [self, other, fraction, system.contact(self, other)]);
    }
  };
}
