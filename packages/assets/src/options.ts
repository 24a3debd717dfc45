import { type MaskOptions, maskFromImage } from "hitmask/core";
import { complaint } from "./errors";

/** The mask options among a loader's. They are checked before any file is read, so that no file gets the blame. */
export function maskOptionsOf(options: MaskOptions, expected: string): MaskOptions {
  if (typeof options !== "object" || options === null) throw new TypeError(complaint("options", options, expected));
  const { alphaThreshold, colorKey, originX, originY } = options;
  const maskOptions = { alphaThreshold, colorKey, originX, originY };
  maskFromImage({ width: 1, height: 1, data: new Uint8Array(4) }, maskOptions);
  return maskOptions;
}
