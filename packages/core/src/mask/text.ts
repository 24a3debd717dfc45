// Masks from and to rows of `#` and `.`.

import { complaint, show } from "../check";
import { checkMask, createMask, isSolid, type Mask, markSolid, type Origin } from "./mask";

/** Rows of `#` (solid) and `.`, as an array or as lines. Indentation and blank outer lines are ignored. */
export function maskFromText(rows: string | readonly string[], origin?: Origin): Mask {
  const lines = linesOf(rows);
  const width = lines[0]?.length ?? 0;
  lines.forEach((line, y) => {
    const stray = /[^#.]/u.exec(line);
    if (stray) throw new TypeError(`Row ${y} has ${show(stray[0])} in column ${stray.index}. Use only "#" and ".".`);
    if (line.length !== width)
      throw new RangeError(complaint(`Row ${y}'s length`, line.length, `${width}, as row 0's`));
  });

  const mask = createMask(width, lines.length, origin);
  lines.forEach((line, y) => {
    for (let x = 0; x < width; x++) if (line[x] === "#") markSolid(mask, x, y);
  });
  return mask;
}

function linesOf(rows: string | readonly string[]): string[] {
  const given = typeof rows === "string" ? rows.split(/\r\n?|\n/) : rows;
  if (!Array.isArray(given) || given.some((row) => typeof row !== "string")) {
    throw new TypeError(complaint("rows", rows, "a string or an array of strings"));
  }
  const lines = given.map((row: string) => row.trim());
  while (lines.at(-1) === "") lines.pop();
  return lines.slice(lines.findIndex((line) => line !== ""));
}

/** Rows of `#` and `.`, joined by "\n", with no newline at the end. */
export function maskToText(mask: Mask): string {
  checkMask("mask", mask);
  const rowToText = (_: unknown, y: number): string =>
    Array.from({ length: mask.width }, (_, x) => (isSolid(mask, x, y) ? "#" : ".")).join("");
  return Array.from({ length: mask.height }, rowToText).join("\n");
}
