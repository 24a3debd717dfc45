import { loadSheet, parseAtlas } from "hitmask/assets";
import { maskToText, type Sheet } from "hitmask/core";

export const atlas = '<TextureAtlas><SubTexture name="hook" width="2" height="3" rotated="true"/></TextureAtlas>';

export const result = parseAtlas(atlas).regions.map(({ name, turn }) => [name, turn]);

export async function firstFrame(path: string): Promise<string> {
  const sheet: Sheet = await loadSheet({ atlas: path });
  return maskToText(sheet.frames[0]);
}

// @ts-expect-error A sheet needs an atlas or an image.
export const nothing = () => loadSheet({ frameWidth: 8 });
