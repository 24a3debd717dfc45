import { noteEdit, paintWord } from "../mask/edits";
import { checkMask, type Mask } from "../mask/mask";

/** Gives `target` the pixels of `source`, which has its size. It is an edit of just the part that differs. */
export function copyMask(source: Mask, target: Mask): void {
  checkMask("source", source);
  checkMask("target", target);
  const { bits, stride, width, height } = source;
  if (width !== target.width || height !== target.height) {
    throw new RangeError(
      `source is ${width}×${height}, but must have the size of target, which is ${target.width}×${target.height}.`,
    );
  }

  let changed = 0;
  for (let index = 0; index < bits.length; index++) {
    const pixels = bits[index];
    if (pixels === target.bits[index]) continue;
    const row = (index / stride) | 0;
    const word = index - row * stride;
    changed += paintWord(target, row, word, pixels, true) + paintWord(target, row, word, ~pixels, false);
  }
  noteEdit(target, changed);
}
