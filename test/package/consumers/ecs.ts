import { addEntity, addPrefab, createWorld } from "bitecs";
import { createMaskStore, maskFromText } from "hitmask/core";
import { type Collision, createCollisionSystem } from "hitmask/ecs";

const world = createWorld();
const masks = createMaskStore();
const sheet = masks.add(maskFromText("##"));
const collisions = createCollisionSystem(world, { masks });

collisions.attach(addEntity(world), { sheet });
collisions.attach(addEntity(world), { sheet, x: 1 });
// A prefab never collides. It would if the system had loaded another copy of bitecs than this file did.
collisions.attach(addPrefab(world), { sheet });
collisions.step(world);

export const result = Array.from(collisions.begun(), ({ self, other }: Collision) => [self, other]);

// @ts-expect-error A position is a number.
export const misplace = () => collisions.attach(addEntity(world), { x: "1" });
