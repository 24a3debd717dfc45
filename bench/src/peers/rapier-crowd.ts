// A crowd as Rapier's dynamic bodies, which may not sleep. Each keeps the convex hull of its first frame.

import RAPIER from "@dimforge/rapier2d-compat";
import { getPixel, type Mask } from "hitmask/core";
import type { Crowd, Player } from "../crowds";
import { convexHullOf } from "./rapier-shapes";

/** Rapier's settings suit seconds, and bodies of about its unit of length. */
const STEPS_A_SECOND = 60;
const LENGTH_UNIT = 32;

/** `RAPIER.init` must have finished. */
export function rapierPlayer(crowd: Crowd): Player {
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.lengthUnit = LENGTH_UNIT;
  for (const { x, y, width, height } of crowd.blocks) {
    world.createCollider(
      RAPIER.ColliderDesc.cuboid(width / 2, height / 2).setTranslation(x + width / 2, y + height / 2),
    );
  }
  if (crowd.ground) world.createCollider(RAPIER.ColliderDesc.polyline(skylineOf(crowd.ground)));
  const hulls = crowd.masks.map(convexHullOf);
  const bodies = crowd.bodies.map((body) => ({ ...body }));
  const handles = bodies.map(({ x, y, rotation, frame }) => {
    const description = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).setRotation(rotation).setCanSleep(false);
    const handle = world.createRigidBody(crowd.isBouncy ? description : description.lockRotations());
    world.createCollider(new RAPIER.ColliderDesc(hulls[frame]).setFriction(0).setRestitution(+crowd.isBouncy), handle);
    return handle;
  });
  return {
    bodies,
    move() {
      bodies.forEach((body, index) => {
        crowd.steer(body);
        handles[index].setLinvel({ x: body.dx * STEPS_A_SECOND, y: body.dy * STEPS_A_SECOND }, true);
        if (crowd.isBouncy) handles[index].setAngvel(body.spin * STEPS_A_SECOND, true);
      });
    },
    solve: () => world.step(),
    read() {
      bodies.forEach((body, index) => {
        const velocity = handles[index].linvel();
        const { x, y } = handles[index].translation();
        body.x = x;
        body.y = y;
        body.rotation = handles[index].rotation();
        body.dx = velocity.x / STEPS_A_SECOND;
        body.dy = velocity.y / STEPS_A_SECOND;
      });
    },
  };
}

/** The top of the ground, at every eighth column. */
function skylineOf(ground: Mask): Float32Array {
  const points: number[] = [];
  for (let x = 0; x <= ground.width; x += 8) {
    let y = 0;
    while (y < ground.height && !getPixel(ground, Math.min(x, ground.width - 1), y)) y++;
    points.push(x, y);
  }
  return Float32Array.from(points);
}
