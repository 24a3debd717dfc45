// A small packer that writes every format. It shares no code with the parsers.
import { turnClockwise } from "./pictures";

/** Stacks sprites on one page. By default the gaps are solid, so that a rectangle that is a pixel off shows. */
export function pack(sprites, gap = "#") {
  const page = [];
  const frames = sprites.map(({ name, rows, trim: [left, top, right, bottom], turn, pivot }) => {
    const [w, h] = [rows[0].length, rows.length];
    const stored = turnClockwise(rows, turn);
    const y = page.length + 1;
    page.push("", ...stored.map((row) => gap + gap + row));
    const [fullW, fullH] = [left + w + right, top + h + bottom];
    const blank = (count) => Array(count).fill(".".repeat(fullW));
    const padded = rows.map((row) => ".".repeat(left) + row + ".".repeat(right));
    const picture = [...blank(top), ...padded, ...blank(bottom)].join("/");
    return { name, x: 2, y, w, h, turn, left, top, bottom, fullW, fullH, pivot, picture };
  });
  const width = page.reduce((widest, row) => Math.max(widest, row.length), 0) + 1;
  return { page: page.map((row) => row.padEnd(width, gap)), frames };
}

const jsonFrame = ({ x, y, w, h, turn, left, top, fullW, fullH, pivot }) => ({
  frame: { x, y, w, h },
  rotated: turn === 90,
  trimmed: true,
  spriteSourceSize: { x: left, y: top, w, h },
  sourceSize: { w: fullW, h: fullH },
  anchor: pivot,
});
const jsonList = (frames, extra) => frames.map((frame) => ({ filename: frame.name, ...jsonFrame(frame), ...extra }));
const pretty = (json) => JSON.stringify(json, null, 1);
const meta = { image: "sheet.png" };

function subTexture({ name, x, y, w, h, turn, left, top, fullW, fullH }) {
  const size = turn ? `width="${h}" height="${w}" rotated="true"` : `width="${w}" height="${h}"`;
  const frame = `frameX="-${left}" frameY="-${top}" frameWidth="${fullW}" frameHeight="${fullH}"`;
  return `  <SubTexture name="${name}" x="${x}" y="${y}" ${size} ${frame}/>\n`;
}

const oldRegion = ({ name, x, y, w, h, turn, left, bottom, fullW, fullH }) => `${name}
  rotate: ${turn === 270}
  xy: ${x}, ${y}
  size: ${w}, ${h}
  orig: ${fullW}, ${fullH}
  offset: ${left}, ${bottom}
  index: -1
`;

const newRegion = ({ name, x, y, w, h, turn, left, bottom, fullW, fullH }) => `${name}
bounds:${x},${y},${w},${h}
offsets:${left},${bottom},${fullW},${fullH}
${turn ? `rotate:${360 - turn}\n` : ""}`;

/** Each format's clockwise turns, and its descriptor for frames in sheet.png. */
export const FORMATS = {
  hash: {
    turns: [0, 90],
    write(frames) {
      const entries = frames.map((frame) => `${JSON.stringify(frame.name)}: ${pretty(jsonFrame(frame))}`);
      return `{"frames": {\n${entries.join(",\n")}},\n"meta": ${pretty(meta)}}`;
    },
  },
  array: { turns: [0, 90], write: (frames) => pretty({ frames: jsonList(frames), meta }) },
  phaser: { turns: [0, 90], write: (frames) => pretty({ textures: [{ ...meta, frames: jsonList(frames) }] }) },
  aseprite: {
    turns: [0],
    write(frames) {
      const frameTags = frames.map((_, at) => ({ name: `tag${at}`, from: at, to: at, direction: "pingpong" }));
      const keys = [{ frame: 0, bounds: { x: 0, y: 0, w: 1, h: 1 }, pivot: { x: 1, y: 1 } }];
      return pretty({ frames: jsonList(frames, { duration: 100 }), meta: { ...meta, frameTags, slices: [{ keys }] } });
    },
  },
  starling: {
    turns: [0, 90],
    write: (frames) =>
      `<?xml version="1.0"?>\n<TextureAtlas imagePath="sheet.png">\n${frames.map(subTexture).join("")}</TextureAtlas>`,
  },
  libgdx: {
    turns: [0, 270],
    write: (frames) => `\nsheet.png\nsize: 64, 64\nformat: RGBA8888\nrepeat: none\n${frames.map(oldRegion).join("")}`,
  },
  spine: { turns: [0, 90, 180, 270], write: (frames) => `sheet.png\nsize:64,64\n${frames.map(newRegion).join("")}` },
};

/** One trimmed sprite for each name, in a format's every turn. */
export function sample(format, names) {
  const { turns, write } = FORMATS[format];
  const sprite = (name, at) => ({
    name,
    rows: ["##.", "#.."],
    trim: [1, at % 3, 0, 2],
    turn: turns[at % turns.length],
  });
  const { page, frames } = pack(names.map(sprite));
  return { page, text: write(frames), pictures: frames.map(({ picture }) => picture) };
}
