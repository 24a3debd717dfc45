// Runs in the page: the alpha of a one-pixel silhouette before and after its mask is edited.

import { maskFromText, setPixel } from "hitmask/core";
import { silhouetteOf } from "../../src/shell/art";

const mask = maskFromText("#");
const alpha = () => silhouetteOf(mask, 0xffffff).getContext("2d").getImageData(0, 0, 1, 1).data[3];

export const before = alpha();
setPixel(mask, 0, 0, false);
export const after = alpha();
