// Small files to give to the inspector.
import { PNG } from "pngjs";

export const ODD_NAME = `</script></title><img src=x> "'\`\${1}\\ &amp; \n\u2028 é`;

/** A white picture in which each digit is a pixel's alpha, in steps of 25. */
export function pngOf(rows) {
  const png = new PNG({ width: rows[0].length, height: rows.length });
  png.data.fill(255);
  for (const [pixel, digit] of [...rows.join("")].entries()) png.data[4 * pixel + 3] = 25 * Number(digit);
  return PNG.sync.write(png);
}

/** TexturePacker JSON for frames that lie in rows on a.png. */
export function atlasOf(names, { width, height, columns }) {
  const frames = names.map((filename, index) => ({
    filename,
    frame: { x: (index % columns) * width, y: Math.floor(index / columns) * height, w: width, h: height },
  }));
  return JSON.stringify({ frames, meta: { image: "a.png" } });
}
