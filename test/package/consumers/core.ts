import { maskFromText, overlaps, type Placed, place } from "hitmask/core";

const ring: Placed = place(maskFromText(["###", "#.#", "###"]));
const dot = maskFromText("#");

export const result = {
  inHole: overlaps(ring, place(dot)),
  onRim: overlaps(ring, place(dot, { x: 1 })),
};

// @ts-expect-error Only the library makes masks.
export const forge = () => place({ width: 1, height: 1, originX: 0, originY: 0, version: 0 });
