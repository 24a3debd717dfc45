import { createHash } from "node:crypto";

/** A mask's text as the test data records it: width, height, solid pixels, and the start of its SHA-1. */
export function summaryOf(text) {
  const rows = text.split("\n");
  const digest = createHash("sha1").update(text).digest("hex").slice(0, 10);
  return [rows[0].length, rows.length, text.replace(/[^#]/g, "").length, digest];
}
