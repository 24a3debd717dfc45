// What a scene gives the shell, and what it gets from it.

import type { Camera } from "./camera";
import type { Input } from "./input";
import type { TouchButton } from "./pad";
import type { Painter } from "./painter";
import type { Panel } from "./panel";

export interface Scene {
  /** Its address, after the `#`. */
  id: string;
  title: string;
  summary: string;
  /** Shown beside the canvas. */
  help: ReadonlyArray<{ keys: readonly string[]; action: string }>;
  /** Shown under the canvas on a touch screen, from left to right. */
  buttons?: readonly TouchButton[];
  /** Called when the scene is first opened, and loads what it needs. Once left, the scene waits with its panel. */
  start(panel: Panel): Promise<RunningScene>;
}

export interface RunningScene {
  readonly camera: Camera;
  /** Advances by one fixed step. */
  update(input: Input): void;
  /** Called in place of `update` during a pause, for what takes no time in the game: dragging and zooming. */
  whilePaused?(input: Input): void;
  /** Draws in world units, and refreshes the panel. */
  draw(painter: Painter): void;
}
