// Paints shapes as pixel art: each is raised into a relief, lit from the upper left and reduced to the five shades
// of its material. A pixel is opaque or clear, never between, so what is seen is exactly what collides.

import type { Ramp } from "./palette";
import type { Shape } from "./shapes";

/** One part of a picture. Later layers cover earlier ones and cast a shadow on them. */
export interface Layer {
  shape: Shape;
  ramp: Ramp;
  /** How far in from its edge the part rounds off, in pixels. Negative makes a dent, 0 a flat colour. Default 3. */
  relief?: number;
  /** The shade of a level surface, 0 to 4. Default 2. */
  tone?: number;
  /** Paint on what is there already, adding nothing to the silhouette and casting no shadow. */
  decal?: boolean;
}

export interface Picture {
  width: number;
  height: number;
  /** 0xRRGGBB, or null where the picture is clear. */
  colorAt(column: number, row: number): number | null;
}

/** Pictures by name. A list is an animation. */
export type Drawings = Record<string, Picture | Picture[]>;

const LIGHT = { x: -0.52, y: -0.64, z: 0.57 };
const CONTRAST = 3.3;
/** Added to every other pixel, so that a slow change of shade crosses over in a chequer. */
const DITHER = 0.14;

function shadeOf({ shape, relief = 3, tone = 2 }: Layer, x: number, y: number): number {
  if (relief === 0) return tone;
  const slopeX = shape(x + 0.5, y) - shape(x - 0.5, y);
  const slopeY = shape(x, y + 0.5) - shape(x, y - 0.5);
  const steepness = Math.max(0, 1 + shape(x, y) / Math.abs(relief));
  const outward = (Math.sign(relief) * (slopeX * LIGHT.x + slopeY * LIGHT.y)) / (Math.hypot(slopeX, slopeY) || 1);
  const light = outward * steepness + LIGHT.z * Math.sqrt(1 - steepness ** 2);
  const gain = light - LIGHT.z;
  return tone + CONTRAST * gain * (gain > 0 ? 1.15 : 0.55);
}

interface Fill {
  color: number;
  /** The material's own darkest shade. Black would vanish on a dark sky, and touching sprites would seem apart. */
  outline: number;
}

function paintPoint(layers: readonly Layer[], x: number, y: number): Fill | undefined {
  const covering = layers.filter(({ shape }) => shape(x, y) < 0);
  if (covering.every(({ decal }) => decal)) return undefined;

  const top = covering[covering.length - 1];
  const above = layers.slice(layers.indexOf(top) + 1);
  const shadowed = top.relief !== 0 && above.some(({ shape, decal }) => !decal && shape(x - 0.4, y - 0.7) < 0.7);
  const dither = (Math.floor(x) + Math.floor(y)) % 2 === 0 ? DITHER : 0;
  const shade = Math.round(shadeOf(top, x, y) + dither - (shadowed ? 1.3 : 0));
  return { color: top.ramp[Math.min(Math.max(shade, 0), 4)], outline: top.ramp[0] };
}

/** Paints the layers, whose (0, 0) is the picture's centre, and outlines them. */
export function paint(width: number, height: number, layers: readonly Layer[]): Picture {
  const rows = Array.from({ length: height }, (_row, row) =>
    Array.from({ length: width }, (_column, column) =>
      paintPoint(layers, column + 0.5 - width / 2, row + 0.5 - height / 2),
    ),
  );
  const colorAt = (column: number, row: number): number | null => {
    const beside = rows[row][column - 1] ?? rows[row][column + 1] ?? rows[row - 1]?.[column] ?? rows[row + 1]?.[column];
    return rows[row][column]?.color ?? beside?.outline ?? null;
  };
  return { width, height, colorAt };
}

/** The frames of a loop. `phase` goes once round the circle. */
export function cycle(length: number, draw: (phase: number) => Picture): Picture[] {
  return Array.from({ length }, (_, index) => draw((2 * Math.PI * index) / length));
}

/** A flat spot of light on a surface: a lamp, an eye, a glint. */
export function lamp(shape: Shape, ramp: Ramp, tone = 4): Layer {
  return { shape, ramp, tone, relief: 0, decal: true };
}
