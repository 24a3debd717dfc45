import { cloneMask } from "hitmask/core";
import { drawFrame, placeOnCanvas } from "../../../../examples/renderers/canvas";
import { type Art, SIDE, type Stage } from "./stage";

export async function createCanvasStage({ imageUrl, sheet }: Art): Promise<Stage> {
  const image = await createImageBitmap(await (await fetch(imageUrl)).blob());
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  return {
    canvas,
    draw(shot) {
      context.reset();
      context.imageSmoothingEnabled = false;
      for (const { x, y, rotation, scaleX, scaleY } of [shot.parent, shot]) {
        context.translate(x, y);
        context.rotate(rotation);
        context.scale(scaleX, scaleY);
      }
      context.scale(shot.flipX ? -1 : 1, shot.flipY ? -1 : 1);
      const origin = shot.origin ? { originX: shot.origin.x, originY: shot.origin.y } : {};
      drawFrame(context, image, { ...sheet.regions[shot.frame], ...origin });
      return placeOnCanvas(context, cloneMask(sheet.frames[shot.frame], origin));
    },
  };
}
