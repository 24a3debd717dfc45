// Walkers on Rapier's character controller, with the settings at which it is fastest.

import RAPIER from "@dimforge/rapier2d-compat";
import type { Point } from "hitmask/core";

/** What a walker asks of a controller. */
export interface Footing {
  stepHeight: number;
  snapDistance: number;
}

/** Moves a walker as far as it can go, changes its x and y, and returns whether it is on the ground. */
export type Stride = (walker: Point, dx: number, dy: number) => boolean;

/** `RAPIER.init` must have finished. The walkers come after the only step, so they do not block one another. */
export function rapierStride(level: readonly RAPIER.ColliderDesc[], shape: RAPIER.Shape, footing: Footing): Stride {
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.lengthUnit = 16;
  for (const collider of level) world.createCollider(collider);
  world.step();
  const controller = world.createCharacterController(0.16);
  controller.setUp({ x: 0, y: -1 });
  controller.setNormalNudgeFactor(0.01);
  controller.setMaxSlopeClimbAngle((50 * Math.PI) / 180);
  controller.setMinSlopeSlideAngle((50 * Math.PI) / 180);
  controller.enableAutostep(footing.stepHeight, 1, false);
  controller.enableSnapToGround(footing.snapDistance);
  const colliders = new Map<Point, RAPIER.Collider>();
  const motion = { x: 0, y: 0 };
  return (walker, dx, dy) => {
    let collider = colliders.get(walker);
    if (collider === undefined) {
      collider = world.createCollider(new RAPIER.ColliderDesc(shape).setTranslation(walker.x, walker.y));
      colliders.set(walker, collider);
    }
    motion.x = dx;
    motion.y = dy;
    controller.computeColliderMovement(collider, motion);
    const { x, y } = controller.computedMovement(motion);
    walker.x += x;
    walker.y += y;
    collider.setTranslation(walker);
    return controller.computedGrounded();
  };
}
