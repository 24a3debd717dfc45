// A game that already has its own components, angles in degrees, and a pool of bullets.
// The system reads those arrays in place, and none of the built-in components is used.

import { addComponent, addComponents, addEntity, createWorld, Not, query, removeComponent } from "bitecs";
import { createMaskStore, maskFromText } from "hitmask/core";
import { createCollisionSystem } from "hitmask/ecs";

const Position = { x: new Float32Array(100), y: new Float32Array(100) };
const Rotation = { degrees: [] as number[] };
const Look = { texture: new Uint8Array(100) };
const [Bullet, Gate, Inactive] = [{}, {}, {}];

const world = createWorld();
const masks = createMaskStore();
const collisions = createCollisionSystem(world, {
  masks,
  query: [Position, Rotation, Look, Not(Inactive)],
  columns: { x: Position.x, y: Position.y, rotation: Rotation.degrees, sheet: Look.texture },
  angleUnit: "degrees",
});

function spawn(kind: object, texture: number, x: number, y: number): number {
  const eid = addEntity(world);
  addComponents(world, eid, kind, Position, Rotation, Look);
  Position.x[eid] = x;
  Position.y[eid] = y;
  Rotation.degrees[eid] = 0;
  Look.texture[eid] = texture;
  return eid;
}

const gate = spawn(Gate, masks.add(maskFromText("#########")), 10, 3);
const bullet = spawn(Bullet, masks.add(maskFromText("#")), 0, 0);

/** Takes the bullet from the pool, and runs the game until it has hit or passed the gate. */
function fire(): string {
  removeComponent(world, bullet, Inactive);
  Position.x[bullet] = 0;
  for (let frame = 0; frame < 20; frame++) {
    for (const eid of query(world, [Bullet, Not(Inactive)])) Position.x[eid] += 1;
    collisions.step(world);
    for (const { self } of collisions.begun(Bullet, Gate)) {
      addComponent(world, self, Inactive);
      return `hit at x = ${Position.x[self]}`;
    }
  }
  addComponent(world, bullet, Inactive);
  return "missed";
}

console.log(`gate open: ${fire()}`);
Rotation.degrees[gate] = 90;
console.log(`gate shut: ${fire()}`);
