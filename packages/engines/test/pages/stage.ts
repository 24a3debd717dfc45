import type { Placed } from "hitmask/core";

export const SIDE = 256;

export interface Transform {
  x: number;
  y: number;
  rotation: number;
  scaleX: number;
  scaleY: number;
}

/** One sprite inside containers, the outermost first. Without an origin, it keeps the one that its renderer gives it. */
export interface Shot extends Transform {
  frame: string;
  parents: Transform[];
  flipX: boolean;
  flipY: boolean;
  origin: { x: number; y: number } | null;
}

/** A renderer that has loaded sheet.json and sheet.png for itself. */
export interface Stage {
  canvas: HTMLCanvasElement;
  /** Draws a shot on a clear canvas, and returns where the adapter said that it would be. */
  draw(shot: Shot): Placed;
}

/** An engine, with what a test needs to play a game in it. */
export interface EngineStage<S> extends Stage {
  /** The adapter's entry point. */
  adapter: {
    createSpriteSpace(): {
      add(sprite: S): void;
      step(): void;
      idOf(sprite: S): number | null;
      space: { placed(id: number): Placed | null };
    };
  };
  /** Adds a sprite, with no container. */
  sprite(frame: string, x: number, y: number): S;
  /** Adds a sprite that plays these frames round and round, on the engine's own clock. */
  animated(frames: string[], shot: Shot): S;
  frameOf(sprite: S): string;
  /** Lets a tenth of a second pass, which is the length of a frame, and draws. */
  tick(): void;
}
