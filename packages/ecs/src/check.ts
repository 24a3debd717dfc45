// Argument checks. Each error names the argument, its value and what would be right.

import type { World } from "bitecs";
import type { Columns } from "hitmask/core";
import { checkVersion, isRelation } from "./bitecs";
import { checkInsides, hasVersioning, isWorld } from "./insides";

export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  return isObject(value) ? "an object" : String(value);
}

export function refuse(name: string, value: unknown, expected: string): never {
  throw new (typeof value === "number" ? RangeError : TypeError)(`${name} is ${show(value)}, but must be ${expected}.`);
}

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function checkWorld(world: World): void {
  checkVersion();
  checkInsides();
  if (!isWorld(world)) refuse("world", world, "a bitECS world, made by createWorld() and not deleted");
  if (hasVersioning(world)) {
    throw new TypeError(
      "This world uses entity versioning, whose ids are too large to index arrays, and with which bitECS 0.4 " +
        "reports live entities as dead. Make it without withVersioning: the system tells reused ids apart itself.",
    );
  }
}

export function checkParent(parent: unknown, columns: Columns): void {
  if (parent === undefined) return;
  if (!isRelation(parent)) refuse("parent", parent, "a relation, such as createRelation() returns");
  if (columns.parent !== undefined) throw new TypeError("Both parent and columns.parent were given. Give only one.");
}
