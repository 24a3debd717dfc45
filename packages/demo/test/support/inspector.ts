// Small files to give to the inspector.
import { loadImage } from "hitmask/assets";
import { PNG } from "pngjs";
import { EMPTY_TRAY, loadFiles, setGrid } from "../../src/scenes/inspector/load";
import { cutSource } from "../../src/scenes/inspector/specimen";

export const ODD_NAME = `</script></title><img src=x> "'\`\${1}\\ &amp; \n\u2028 é`;

/** A white picture in which each digit is a pixel's alpha, in steps of 25. */
export function pngOf(rows) {
  const png = new PNG({ width: rows[0].length, height: rows.length });
  png.data.fill(255);
  for (const [pixel, digit] of [...rows.join("")].entries()) png.data[4 * pixel + 3] = 25 * Number(digit);
  return PNG.sync.write(png);
}

/** TexturePacker JSON for frames that lie in rows on a.png. */
export function atlasOf(names, { width, height, columns, ...meta }) {
  const frames = names.map((filename, index) => ({
    filename,
    frame: { x: (index % columns) * width, y: Math.floor(index / columns) * height, w: width, h: height },
  }));
  return JSON.stringify({ frames, meta: { image: "a.png", ...meta } });
}

export async function specimenOf({ sources }, settings = { alphaThreshold: 0 }) {
  const frames = await Promise.all(sources.map((source) => cutSource(source, settings)));
  return { sources, settings, frames: frames.flat() };
}

/** Returns a function that takes one batch of files after another. Its `cut` gives the latest picture a grid. */
export function createOpener(report = async () => {}) {
  let tray = EMPTY_TRAY;
  async function open(...files) {
    const outcome = await loadFiles(files, tray, { report, decode: loadImage });
    tray = outcome.tray;
    return { ...outcome, specimen: await specimenOf(tray) };
  }
  open.cut = (grid) => {
    tray = setGrid(tray, tray.sources[0].pages[0], { margin: 0, spacing: 0, ...grid });
    return specimenOf(tray);
  };
  return open;
}
