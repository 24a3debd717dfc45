// Argument checks. Each error names the argument, its value and what would be right.

import type { Motion, Rect } from "./geometry";
import { MAX_MOTION } from "./limits";

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return value instanceof Promise ? "a Promise (await it first)" : `an object (${value.constructor?.name ?? "Object"})`;
}

export function complaint(name: string, value: unknown, expected: string): string {
  return `${name} is ${show(value)}, but must be ${expected}.`;
}

export function refuse(name: string, value: unknown, expected: string): never {
  throw new (typeof value === "number" ? RangeError : TypeError)(complaint(name, value, expected));
}

export function isWithin(value: unknown, limit: number): value is number {
  return typeof value === "number" && Math.abs(value) <= limit;
}

export function numberWithin(limit: number): string {
  return `a number from ${-limit} to ${limit}`;
}

export function checkWithin(name: string, value: unknown, limit: number): void {
  if (!isWithin(value, limit)) refuse(name, value, numberWithin(limit));
}

export function checkFinite(name: string, value: unknown): void {
  if (!Number.isFinite(value)) refuse(name, value, "a finite number");
}

export function checkRange(name: string, value: unknown, min: number, max: number): void {
  if (typeof value !== "number" || !(value >= min && value <= max)) {
    refuse(name, value, `a number from ${min} to ${max}`);
  }
}

export function checkInteger(name: string, value: unknown, min: number, max: number): void {
  if (!Number.isInteger(value) || (value as number) < min || (value as number) > max) {
    refuse(name, value, `an integer from ${min} to ${max}`);
  }
}

export function checkObject(name: string, value: unknown, expected: string): void {
  if (typeof value !== "object" || value === null) throw new TypeError(complaint(name, value, expected));
}

export function checkMotion(name: string, motion: Motion): void {
  checkObject(name, motion, "an object with dx and dy");
  if (!isWithin(motion.dx, MAX_MOTION)) refuse(`${name}.dx`, motion.dx, numberWithin(MAX_MOTION));
  if (!isWithin(motion.dy, MAX_MOTION)) refuse(`${name}.dy`, motion.dy, numberWithin(MAX_MOTION));
}

/** Checks that `rect` is made of whole pixels of an image or a mask. */
export function checkRectInside(name: string, rect: Rect, within: { width: number; height: number }): void {
  checkObject(name, rect, "an object with x, y, width and height");
  const { x, y, width, height } = rect;
  const whole = [x, y, width, height].every((value) => Number.isInteger(value) && value >= 0);
  if (whole && x + width <= within.width && y + height <= within.height) return;
  throw new RangeError(
    `${name} is ${show(width)}×${show(height)} at (${show(x)}, ${show(y)}), ` +
      `but must be whole pixels inside its ${within.width}×${within.height} image.`,
  );
}
