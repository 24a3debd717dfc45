// A worker that decodes one image, so that a large one does not hold up the page.

import { loadImage } from "hitmask/assets";

addEventListener("message", ({ data: file }: MessageEvent<File>) => {
  loadImage(file).then(
    (pixels) => postMessage(pixels, { transfer: [pixels.data.buffer] }),
    (error: Error) => postMessage(error.message),
  );
});
