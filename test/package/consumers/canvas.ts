/// <reference lib="dom" />
import { drawFrame, placeOnCanvas } from "hitmask/canvas";

export const result = [typeof drawFrame, typeof placeOnCanvas];

// @ts-expect-error It places a mask, and not an image.
export const mistake = (context: CanvasRenderingContext2D) => placeOnCanvas(context, new Image());
