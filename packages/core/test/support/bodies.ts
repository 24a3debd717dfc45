// A game of bodies and walls in a plain space, for the tests of `separate`.

import {
  boxMask,
  circleMask,
  createSpace,
  type Mask,
  maskFromText,
  type Pose,
  place,
  type Separation,
} from "hitmask/core";

export const BODY = 1;
export const WALL = 2;

/** A figure with thin limbs, in two frames that differ by up to 3 pixels. */
export const WALKER = [
  [
    "....####....",
    "...######...",
    "...######...",
    "....####....",
    "############",
    "...######...",
    "...######...",
    "...######...",
    "...##..##...",
    "..##....##..",
    "..##....##..",
    ".###....###.",
  ],
  [
    "....####....",
    "...######...",
    "...######...",
    "....####....",
    "..########..",
    "..########..",
    "..########..",
    "...######...",
    "....####....",
    "....####....",
    "....####....",
    "...######...",
  ],
].map((rows) => maskFromText(rows.join("\n")));
export const DISC = circleMask(8);

export interface Thing extends Pose {
  id: number;
  mask: Mask;
  x: number;
  y: number;
  dx: number;
  dy: number;
}

export class Yard {
  readonly things: Thing[] = [];
  readonly bodies: Thing[] = [];
  readonly walls: Thing[] = [];
  readonly weight: number[] = [];

  constructor(readonly space = createSpace()) {}

  body(mask: Mask, values: Partial<Thing> = {}, weight = 1): Thing {
    const thing = this.add(mask, values, BODY);
    this.weight[thing.id] = weight;
    this.bodies.push(thing);
    return thing;
  }

  wall(mask: Mask, values: Partial<Thing> = {}): Thing {
    const thing = this.add(mask, values, WALL);
    this.walls.push(thing);
    return thing;
  }

  /** Four walls, one pixel thick, around the square from -half to half. */
  pen(half: number): Thing[] {
    return [-half - 0.5, half + 0.5].flatMap((at) => [
      this.wall(boxMask(1, 2 * half + 2), { x: at }),
      this.wall(boxMask(2 * half + 2, 1), { y: at }),
    ]);
  }

  /** Moves everything by its dx and dy, separates and steps. */
  frame(): Separation {
    const { space, weight } = this;
    for (const thing of this.things) {
      thing.x += thing.dx;
      thing.y += thing.dy;
      space.set(thing.id, place(thing.mask, thing));
    }
    const separation = space.separate({ layers: BODY, weight });
    for (const thing of this.bodies) {
      const { x, y } = space.placed(thing.id) as Thing & ReturnType<typeof place>;
      Object.assign(thing, { x, y });
    }
    space.step();
    return separation;
  }

  play(frames: number, before?: (frame: number) => void): void {
    for (let frame = 0; frame < frames; frame++) {
      before?.(frame);
      this.frame();
    }
  }

  /** Of the pairs that overlapped in the last step. */
  depths(): number[] {
    const { count, a, b } = this.space.events;
    return Array.from({ length: count }, (_, i) => this.space.contact(a[i], b[i])?.depth ?? 0).filter(
      (depth) => depth > 0,
    );
  }

  /** The bodies that overlapped a wall in the last step. */
  inWalls(): Thing[] {
    return this.bodies.filter(({ id }) => this.walls.some((wall) => this.space.touching(id, wall.id)));
  }

  private add(mask: Mask, values: Partial<Thing>, layer: number): Thing {
    const thing = { id: this.things.length, mask, x: 0, y: 0, dx: 0, dy: 0, ...values };
    this.things.push(thing);
    this.space.set(thing.id, place(mask, thing), { layer, collidesWith: layer === WALL ? BODY : -1 });
    return thing;
  }
}

export function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}
