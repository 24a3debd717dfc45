// Draws one frame on the canvas, in world units. A sprite is drawn with the very matrix that it collides with.

import { bounds, type Placed, type Point, type Rect } from "hitmask/core";
import { type ContactMark, FULL_TURN } from "../rules";
import { pictures, silhouetteOf } from "./art";
import { type Camera, viewOf } from "./camera";
import { COLORS } from "./colors";
import { contextOf, cssColor } from "./dom";
import { drawSky } from "./sky";
import type { Toggles } from "./toggles";

/** How a sprite shows its state. */
export interface Look {
  /** 0xRRGGBB: the colour of its mask, its box and its tint. */
  color: number;
  /** How strongly the colour covers its picture, 0 to 1. */
  tint: number;
  /** Draw its box even when the toggle is off. */
  boxed?: boolean;
}

export interface Painter {
  /** The part of the world that is on the canvas. */
  readonly view: Rect;
  /** The side of a CSS pixel, in world units. */
  readonly pixel: number;
  /** For a scene that draws pictures of its own, or would work out contacts only to draw them. */
  readonly toggles: Toggles;
  /** Lends the canvas in world units, for what is no sprite, and leaves it as it was. */
  inWorld(draw: (context: CanvasRenderingContext2D) => void): void;
  /** Draws the picture or the mask, and the box, as the toggles say. */
  sprite(placed: Placed, look: Look): void;
  /** Draws the point and an arrow along the normal, when the toggle for contacts is on. */
  contact(mark: ContactMark): void;
  outline(rect: Rect, color: number): void;
  /** A ring, for something that can be grabbed. */
  handle(centre: Point, radius: number, color: number): void;
  /** Squares of one size and colour: far cheaper than sprites, for those too small to make out. */
  dots(centres: Iterable<Point>, size: number, color: number): void;
}

const MASK_OPACITY = 0.75;
/** In CSS pixels on a canvas whose shorter side is `canvasSide` or more, so that a contact reads the same at any zoom. */
const ARROW = { length: 34, head: 7, dot: 3, canvasSide: 560 };

/** Draws an arrow from the origin along x, edged in black so that it shows on any sprite. */
function drawArrow(context: CanvasRenderingContext2D): void {
  const { length, head, dot } = ARROW;
  context.beginPath();
  context.arc(0, 0, dot, 0, FULL_TURN);
  context.lineTo(length, 0);
  context.moveTo(length - head, -head / 1.5);
  context.lineTo(length, 0);
  context.lineTo(length - head, head / 1.5);
  context.lineCap = "round";
  context.lineJoin = "round";
  Object.assign(context, { lineWidth: 5, strokeStyle: "black" }).stroke();
  Object.assign(context, { lineWidth: 2, strokeStyle: cssColor(COLORS.contact) }).stroke();
}

/** Gives the canvas one pixel for each of the screen's, so that it is sharp at any density. */
function fitToScreen(canvas: HTMLCanvasElement): void {
  const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** Clears the canvas to the sky, and returns the painter for this frame. */
export function beginFrame(canvas: HTMLCanvasElement, camera: Camera, toggles: Toggles): Painter {
  fitToScreen(canvas);
  const context = contextOf(canvas);
  context.reset();
  drawSky(context);

  const view = viewOf(camera, canvas);
  const zoom = canvas.width / view.width;
  const pixel = devicePixelRatio / zoom;
  context.lineWidth = pixel;
  const useWorldUnits = (): void => context.setTransform(zoom, 0, 0, zoom, -view.x * zoom, -view.y * zoom);

  function inWorld(draw: (context: CanvasRenderingContext2D) => void): void {
    context.save();
    useWorldUnits();
    draw(context);
    context.restore();
  }

  function outline({ x, y, width, height }: Rect, color: number): void {
    useWorldUnits();
    context.strokeStyle = cssColor(color);
    context.strokeRect(x, y, width, height);
  }

  function handle({ x, y }: Point, radius: number, color: number): void {
    useWorldUnits();
    context.strokeStyle = cssColor(color);
    context.beginPath();
    context.arc(x, y, radius, 0, FULL_TURN);
    context.stroke();
    dots([{ x, y }], radius / 2, color);
  }

  function sprite(placed: Placed, { color, tint, boxed }: Look): void {
    const { a, b, c, d, e, f } = placed.matrix;
    context.setTransform(a * zoom, b * zoom, c * zoom, d * zoom, (e - view.x) * zoom, (f - view.y) * zoom);
    // Enlarged pixels stay square, as they collide. Shrunk ones are smoothed, or they would flicker.
    context.imageSmoothingEnabled = zoom * Math.hypot(a, b) < 1;
    const picture = toggles.masks ? undefined : pictures.get(placed.mask);
    if (picture) context.drawImage(picture, 0, 0);
    if (!picture || tint > 0) {
      context.globalAlpha = picture ? tint : MASK_OPACITY;
      context.drawImage(silhouetteOf(placed.mask, color), 0, 0);
      context.globalAlpha = 1;
    }
    if (toggles.boxes || boxed) outline(bounds(placed), color);
  }

  function dots(centres: Iterable<Point>, size: number, color: number): void {
    useWorldUnits();
    context.fillStyle = cssColor(color);
    for (const { x, y } of centres) context.fillRect(x - size / 2, y - size / 2, size, size);
  }

  function contact({ x, y, normalX, normalY }: ContactMark): void {
    if (!toggles.contacts) return;
    context.save();
    context.setTransform(normalX, normalY, -normalY, normalX, (x - view.x) * zoom, (y - view.y) * zoom);
    const size = Math.min(devicePixelRatio, Math.min(canvas.width, canvas.height) / ARROW.canvasSide);
    context.scale(size, size);
    drawArrow(context);
    context.restore();
  }

  return { view, pixel, toggles, inWorld, sprite, contact, outline, handle, dots };
}
