import { addComponent, addEntity, createRelation, createWorld, hasComponent, removeEntity } from "bitecs";
import { createMaskStore } from "hitmask/core";
import { createCollisionSystem, createDetectionSystem } from "hitmask/ecs";
import { expect, test } from "vitest";
import { rowsOf } from "../../core/test/support/model";
import { anyMask, chance, forAllScenes } from "../../core/test/support/scenes";

/** All that a game with parts, bullets, churn, bad entities and a tag hears from its system. */
function play(create, seed, count) {
  const random = chance(seed);
  const [world, masks, PartOf, Touching] = [createWorld(), createMaskStore(), createRelation(), {}];
  masks.add(Array.from({ length: 6 }, () => anyMask(random, 12)));
  const heard = [];
  const onInvalid = (error) => heard.push(error.message);
  const system = create(world, { masks, capacity: 2 * count, parent: PartOf, tag: Touching, onInvalid });
  const { x, y, rotation } = system.Transform;
  const alive = [];
  for (let frame = 0; frame < 8; frame++) {
    while (alive.length < count) {
      const parent = alive.length > 0 && random.odds(0.2) ? random.pick(alive) : 0;
      const place = () => random.between(0, parent ? 20 : 14 * Math.sqrt(count));
      const values = { x: place(), y: place(), frame: random.whole(0, 6), continuous: random.odds(0.3) };
      alive.push(system.attach(addEntity(world), values));
      if (parent) addComponent(world, alive.at(-1), PartOf(parent));
    }
    for (const eid of alive) {
      x[eid] += random.between(-9, 9);
      y[eid] += random.between(-9, 9);
      rotation[eid] += random.between(-0.3, 0.3);
      if (random.odds(0.02)) system.teleport(eid);
    }
    heard.push(alive.map(system.rootOf));
    system.step(world);
    heard.push(rowsOf(system.events), [...system.begun()], [...system.colliding()], [...system.ended()]);
    heard.push(alive.map((eid) => [hasComponent(world, eid, Touching), system.touching(eid, alive[0])]));
    for (let i = 0; i < count / 20; i++) removeEntity(world, alive.splice(random.whole(0, alive.length - 1), 1)[0]);
  }
  return heard;
}

test.each([30, 400])("among %i entities, the detection system gives the full system's events", (count) => {
  forAllScenes(3, (random) => {
    const seed = random.whole(0, 1e9);
    expect(play(createDetectionSystem, seed, count)).toEqual(play(createCollisionSystem, seed, count));
  });
});

test("each system offers what it lists, and nothing else of its space", () => {
  const [detection, full] = [createDetectionSystem, createCollisionSystem].map((create) =>
    Object.keys(create(createWorld(), { masks: createMaskStore() })),
  );
  const names =
    "Transform Sprite Collider attach step begun colliding ended events stats touching teleport rootOf dispose";
  expect(detection.sort()).toEqual(names.split(" ").sort());
  expect(full.filter((name) => ["set", "remove", "sync", "moveInColumns"].includes(name))).toEqual([]);
});
