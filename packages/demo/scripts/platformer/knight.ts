// The hero, who faces right and stands on the frame's lower edge. The near arm belongs to the sword's picture.

import { BLUE, CYAN, GOLD, IRON, RED, STEEL } from "../art/palette";
import { cycle, type Drawings, type Layer, lamp, type Picture, paint } from "../art/picture";
import { box, circle, polygon, stroke, type Vertex } from "../art/shapes";

interface Stance {
  nearFoot: Vertex;
  farFoot: Vertex;
  /** How far the body sinks. */
  crouch?: number;
  /** How high the cape and the plume fly, from 0 to 1. */
  wind: number;
}

const GROUND = 21;

function leg([footX, footY]: Vertex, tone: number): Layer[] {
  const knee: Vertex = [footX / 2 + 1 + (GROUND - footY) * 0.6, (12 + footY) / 2];
  return [
    { shape: stroke(2.6, 2, [0, 12], knee, [footX, footY - 1]), ramp: IRON, relief: 2, tone: tone + 0.4 },
    { shape: box(footX + 1, footY, 7, 4, 1.4), ramp: STEEL, relief: 1.5, tone },
  ];
}

function knight({ nearFoot, farFoot, crouch = 0, wind }: Stance): Picture {
  const head = crouch - 6;
  const cape = polygon([1, crouch + 1], [-4, crouch], [-10 - 7 * wind, 14 - 12 * wind], [-5 - 7 * wind, 17 - 6 * wind]);
  const plume = stroke(3, 1.2, [0, head - 10], [-5, head - 12], [-10, head - 9 - 2 * wind], [-13, head - 3 - 8 * wind]);
  return paint(40, 48, [
    { shape: cape, ramp: RED, tone: 1.9 },
    { shape: plume, ramp: RED, tone: 2.6, relief: 2 },
    ...leg(farFoot, 1.4),
    ...leg(nearFoot, 2.6),
    { shape: box(0, crouch + 7, 12, 14, 3), ramp: BLUE, tone: 2.3 },
    lamp(box(0, crouch + 10, 12, 2), GOLD, 3),
    { shape: box(0.5, head, 17, 17, 7), ramp: STEEL, relief: 6, tone: 2.7 },
    lamp(box(4.5, head + 0.5, 10, 5, 1.5), IRON, 0),
    lamp(box(3, head + 0.5, 2, 3), CYAN),
    lamp(box(7, head + 0.5, 2, 3), CYAN),
    { shape: circle(-3, head + 0.5, 2), ramp: GOLD, relief: 2, tone: 3, decal: true },
  ]);
}

function stand(phase: number): Picture {
  const crouch = phase < Math.PI ? 0 : 1;
  return knight({ nearFoot: [-3, GROUND], farFoot: [3, GROUND], crouch, wind: 0.1 + 0.1 * Math.cos(phase) });
}

function run(phase: number): Picture {
  const stride = Math.cos(phase);
  const lift = 4 * Math.sin(phase);
  return knight({
    nearFoot: [-7 * stride, GROUND - Math.max(lift, 0)],
    farFoot: [7 * stride, GROUND - Math.max(-lift, 0)],
    crouch: Math.round(Math.abs(stride)),
    wind: 0.7 + 0.2 * Math.sin(2 * phase),
  });
}

export const hero: Drawings = {
  "hero-stand": cycle(4, stand),
  "hero-run": cycle(8, run),
  "hero-jump": knight({ nearFoot: [5, 17], farFoot: [-5, GROUND], wind: 0.2 }),
  "hero-fall": knight({ nearFoot: [-5, 19], farFoot: [5, GROUND], wind: 1.1 }),
  sword: paint(48, 14, [
    { shape: polygon([-9, -2.2], [17, -2.2], [23, 0], [17, 2.2], [-9, 2.2]), ramp: CYAN, relief: 2, tone: 3.4 },
    { shape: stroke(2.4, 2, [-20, 0], [-13, 0]), ramp: STEEL, relief: 2, tone: 2.2 },
    { shape: box(-9, 0, 3, 11, 1), ramp: GOLD, relief: 1.5, tone: 3 },
    { shape: circle(-13, 0, 2.6), ramp: STEEL, relief: 2, tone: 3 },
  ]),
};
