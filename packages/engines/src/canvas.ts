// hitmask/canvas: draws a frame of a sheet on a 2D canvas, and places its mask on the same pixels.

import { type Mask, type Placed, placeWithMatrix, type Region } from "hitmask/core";

/** Draws the frame upright, with its origin at the context's (0, 0). `image` is the frame's page. */
export function drawFrame(
  context: CanvasState & CanvasTransform & CanvasDrawImage,
  image: CanvasImageSource,
  region: Required<Region>,
): void {
  const { x, y, width, height, turn } = region;
  const isSideways = turn % 180 !== 0;
  context.save();
  // Go to the middle of the trimmed pixels, and there undo the packer's turn.
  context.translate(
    region.offsetX + (isSideways ? height : width) / 2 - region.originX * region.fullWidth,
    region.offsetY + (isSideways ? width : height) / 2 - region.originY * region.fullHeight,
  );
  context.rotate((-turn * Math.PI) / 180);
  context.drawImage(image, x, y, width, height, -width / 2, -height / 2, width, height);
  context.restore();
}

/** Places the mask where `drawFrame` would draw it now, in the canvas's own pixels. */
export function placeOnCanvas(context: CanvasTransform, mask: Mask, out?: Placed): Placed {
  const matrix = context.getTransform().translateSelf(-mask.originX * mask.width, -mask.originY * mask.height);
  return placeWithMatrix(mask, matrix, out);
}
