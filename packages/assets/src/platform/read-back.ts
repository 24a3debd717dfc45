// A bitmap's pixels. A 2D canvas gives every alpha exactly, but it stores each colour multiplied by its
// alpha, which blurs the colours of translucent pixels. Where a colour key must see those, WebGL reads them.

import type { Pixels } from "hitmask/core";

export function readBack(bitmap: ImageBitmap, exactColors: boolean): Pixels {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`The browser cannot make a canvas of ${width}×${height} to read the image from.`);
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  if (exactColors && isTranslucent(data)) restoreColors(bitmap, data);
  return { width, height, data };
}

function isTranslucent(data: Uint8ClampedArray): boolean {
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 0 && data[at] !== 255) return true;
  return false;
}

/** Leaves `data` as it is where there is no WebGL, or the bitmap is too large for a texture. */
function restoreColors(bitmap: ImageBitmap, data: Uint8ClampedArray): void {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) return;
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE) {
    gl.readPixels(0, 0, bitmap.width, bitmap.height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  }
  // A page may hold only a few contexts, and one of them is the game's.
  gl.getExtension("WEBGL_lose_context")?.loseContext();
}
