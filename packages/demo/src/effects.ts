// Sparks and fireballs. They are only for show, so they are plain objects and collide with nothing.

import type { Motion, Point } from "hitmask/core";
import type { Random } from "./random";
import { type ContactMark, FULL_TURN } from "./rules";

/** Ages and lifetimes are in steps. */
export const LIFETIME = { spark: 28, blast: 24 };
const SPARK_DRAG = 0.95;

export interface Effects {
  sparks: Array<Point & Motion & { age: number }>;
  blasts: Array<Point & { radius: number; age: number }>;
}

/** Throws sparks from a contact or a hit, most of them along its normal. */
export function addSparks(
  { sparks }: Effects,
  { x, y, normalX, normalY }: ContactMark,
  count: number,
  random: Random,
): void {
  for (let made = 0; made < count; made++) {
    const angle = random(0, FULL_TURN);
    const speed = random(0.5, 3);
    const dx = (normalX + Math.cos(angle)) * speed;
    const dy = (normalY + Math.sin(angle)) * speed;
    sparks.push({ x, y, dx, dy, age: random(0, LIFETIME.spark / 2) });
  }
}

export function ageEffects(effects: Effects): void {
  for (const spark of effects.sparks) {
    spark.x += spark.dx;
    spark.y += spark.dy;
    spark.dx *= SPARK_DRAG;
    spark.dy *= SPARK_DRAG;
    spark.age++;
  }
  for (const blast of effects.blasts) blast.age++;
  effects.sparks = effects.sparks.filter(({ age }) => age < LIFETIME.spark);
  effects.blasts = effects.blasts.filter(({ age }) => age < LIFETIME.blast);
}
