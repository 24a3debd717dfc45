import { loadSheet } from "hitmask/assets";
import { drawFrame, placeOnCanvas } from "hitmask/canvas";
import { cloneMask } from "hitmask/core";
import { SIDE, type Stage } from "./stage";

export async function createCanvasStage(url: string): Promise<Stage> {
  const sheet = await loadSheet({ atlas: `${url}sheet.json` });
  const image = await createImageBitmap(await (await fetch(`${url}sheet.png`)).blob());
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  return {
    canvas,
    draw(shot) {
      context.reset();
      context.imageSmoothingEnabled = false;
      for (const { x, y, rotation, scaleX, scaleY } of [...shot.parents, shot]) {
        context.translate(x, y);
        context.rotate(rotation);
        context.scale(scaleX, scaleY);
      }
      context.scale(shot.flipX ? -1 : 1, shot.flipY ? -1 : 1);
      const frame = sheet.indexOf(shot.frame);
      const origin = shot.origin ? { originX: shot.origin.x, originY: shot.origin.y } : {};
      drawFrame(context, image, { ...sheet.regions[frame], ...origin });
      return placeOnCanvas(context, cloneMask(sheet.frames[frame], origin));
    },
  };
}
