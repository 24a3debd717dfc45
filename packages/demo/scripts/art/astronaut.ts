// The character that walks and jumps. It faces right, and its boots stand on the frame's lower edge.

import { BLUE, FIRE, GOLD, IRON, RED, STEEL } from "./palette";
import { cycle, type Drawings, type Layer, lamp, type Picture, paint } from "./picture";
import { box, circle, ellipse, stroke, type Vertex } from "./shapes";

interface Stance {
  nearFoot: Vertex;
  farFoot: Vertex;
  /** How far forward the near hand is. The far one swings the other way. */
  reach: number;
  handY: number;
  /** How far the body sinks. */
  crouch: number;
}

const GROUND = 21;

function leg([footX, footY]: Vertex, tone: number): Layer[] {
  const knee: Vertex = [footX / 2 + 1 + (GROUND - footY) * 0.7, (9 + footY) / 2];
  return [
    { shape: stroke(3, 2.3, [0, 9], knee, [footX, footY - 1]), ramp: STEEL, relief: 2, tone },
    { shape: box(footX + 1, footY, 8, 4, 1.4), ramp: FIRE, relief: 1.5, tone: tone - 0.8 },
  ];
}

function arm(shoulderY: number, hand: Vertex, tone: number): Layer[] {
  return [
    { shape: stroke(2.5, 2, [-1, shoulderY], hand), ramp: STEEL, relief: 2, tone },
    { shape: circle(...hand, 2.4), ramp: FIRE, relief: 2, tone: tone - 0.8 },
  ];
}

function astronaut({ nearFoot, farFoot, reach, handY, crouch }: Stance): Picture {
  return paint(32, 48, [
    ...arm(crouch, [-reach, handY + crouch], 1.6),
    ...leg(farFoot, 1.8),
    { shape: box(-9.5, crouch - 11, 1, 16), ramp: IRON, relief: 0, tone: 4 },
    { shape: circle(-9.5, crouch - 19.5, 1.6), ramp: RED, relief: 0, tone: 3 },
    { shape: box(-8, crouch + 2, 8, 14, 2), ramp: BLUE, tone: 2.3 },
    ...leg(nearFoot, 3),
    { shape: box(0, crouch + 4, 12, 14, 4), ramp: STEEL, tone: 2.9 },
    lamp(box(0, crouch + 8, 12, 2), FIRE, 2),
    { shape: circle(1, crouch - 10, 9), ramp: STEEL, relief: 6, tone: 3.1 },
    lamp(ellipse(4, crouch - 10, 6.4, 5.6), IRON, 0),
    { shape: ellipse(4.3, crouch - 10, 5.3, 4.5), ramp: GOLD, relief: 4.5, tone: 2.4, decal: true },
    ...arm(crouch + 1, [reach, handY + crouch], 3.3),
  ]);
}

function stand(phase: number): Picture {
  return astronaut({ nearFoot: [-3, GROUND], farFoot: [3, GROUND], reach: -1, handY: 8, crouch: phase > 0 ? 1 : 0 });
}

function walk(phase: number): Picture {
  const stride = Math.cos(phase);
  const lift = 3.5 * Math.sin(phase);
  return astronaut({
    nearFoot: [-7 * stride, GROUND - Math.max(lift, 0)],
    farFoot: [7 * stride, GROUND - Math.max(-lift, 0)],
    reach: 7 * stride,
    handY: 7,
    crouch: Math.round(Math.abs(stride)),
  });
}

export const character: Drawings = {
  "astronaut-stand": cycle(2, stand),
  "astronaut-walk": cycle(8, walk),
  "astronaut-jump": astronaut({ nearFoot: [5, 16], farFoot: [-6, GROUND], reach: -9, handY: 6, crouch: 0 }),
  "astronaut-fall": astronaut({ nearFoot: [-5, 18], farFoot: [6, GROUND], reach: -11, handY: -2, crouch: 0 }),
};
