import { spanBits } from "../mask/bits";
import { checkMask, createMask, type Mask } from "../mask/mask";

/** A new mask of the same size and origin, solid exactly where this one is empty. */
export function invertMask(mask: Mask): Mask {
  checkMask("mask", mask);
  const { bits, stride, width, height } = mask;
  const inverse = createMask(width, height, mask);
  for (let row = 0; row < height; row++) {
    for (let word = 0; word < stride; word++) {
      inverse.bits[row * stride + word] = ~bits[row * stride + word] & spanBits(word, 0, width);
    }
  }
  return inverse;
}
