// All that differs between Node and a browser. package.json maps "#platform" to one or the other,
// so each build holds only its own.

import type { Pixels } from "hitmask/core";
import type { Bytes } from "../files/bytes";

/** A browser's image, canvas, video frame or bitmap. */
export interface Drawable {
  readonly width: number;
  readonly height: number;
}

export interface Platform {
  locate(address: string): URL;
  /** The address as a person would write it. */
  describe(url: URL): string;
  read(url: URL): Promise<Bytes>;
  /** RGBA pixels. `exactColors` asks for the true colours of translucent pixels too, which may take longer. */
  decode(image: Bytes | Drawable, exactColors: boolean): Promise<Pixels>;
}
