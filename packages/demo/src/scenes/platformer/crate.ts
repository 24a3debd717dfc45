// A crate is a mover that only falls and rides. It is the hero's move that pushes it.

import type { Game } from "./game";
import { FOOTING, GRAVITY, SPEED } from "./hero";

export function dropCrates({ space, table, source, things }: Game): void {
  for (const [id, { type }] of things) {
    if (type !== "crate") continue;
    const dy = Math.min(table.fall[id] + GRAVITY.usual, SPEED.fall);
    const { grounded, stuck } = space.moveInColumns(id, { dx: 0, dy }, source, FOOTING);
    table.fall[id] = grounded || stuck ? 0 : dy;
  }
}
