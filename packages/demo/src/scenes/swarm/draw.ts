// Draws the part of a swarm that is in view. The rest goes on colliding unseen.

import type { Point, Rect } from "hitmask/core";
import { Phase } from "hitmask/ecs";
import { COLORS } from "../../shell/colors";
import type { Look, Painter } from "../../shell/painter";
import type { Swarm } from "./rules";

const APART: Look = { color: COLORS.apart, tint: 0 };
const TOUCHING: Look = { color: COLORS.touching, tint: 0.5 };
/** Drawing more sprites than this would cost far more than colliding them, so they become dots. */
const MOST_SPRITES = 3000;
const DOT_SIZE = 40;
/** No sprite reaches further than this from its centre. */
const REACH = 60;

function entitiesIn(view: Rect, { entities, collisions }: Swarm): Uint32Array {
  const { x, y } = collisions.Transform;
  const within = (value: number, start: number, length: number): boolean =>
    value > start - REACH && value < start + length + REACH;
  return entities.filter((eid) => within(x[eid], view.x, view.width) && within(y[eid], view.y, view.height));
}

/** A flag for each entity id, which is 1 when it touches another. */
function flagTouching({ collisions: { events, Transform } }: Swarm): Uint8Array {
  const touching = new Uint8Array(Transform.x.length);
  for (let index = 0; index < events.count; index++) {
    if (events.phase[index] === Phase.End) continue;
    touching[events.a[index]] = 1;
    touching[events.b[index]] = 1;
  }
  return touching;
}

export function drawSwarm(painter: Painter, swarm: Swarm): void {
  const { collisions, side } = swarm;
  const visible = entitiesIn(painter.view, swarm);
  const touching = flagTouching(swarm);
  painter.outline({ x: 0, y: 0, width: side, height: side }, COLORS.border);

  if (visible.length > MOST_SPRITES) {
    const { x, y } = collisions.Transform;
    const centres = (flag: number): Point[] =>
      Array.from(
        visible.filter((eid) => touching[eid] === flag),
        (eid) => ({ x: x[eid], y: y[eid] }),
      );
    painter.dots(centres(0), DOT_SIZE, APART.color);
    painter.dots(centres(1), DOT_SIZE, TOUCHING.color);
    return;
  }
  for (const eid of visible) {
    const placed = collisions.placed(eid);
    if (placed) painter.sprite(placed, touching[eid] ? TOUCHING : APART);
  }
}
