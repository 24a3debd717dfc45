export { Phase } from "hitmask/core";
export type { BlockedCollision, Collision, EndedCollision } from "./collisions";
export { type Components, createComponents } from "./components";
export { createCollisionSystem, createDetectionSystem } from "./system";
export type { CollisionSystem, CollisionSystemOptions, DetectionSystem } from "./types";
