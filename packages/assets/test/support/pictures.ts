// Pictures as rows of `#` and `.`, and the PNG files that hold them.
import { crc32, deflateSync } from "node:zlib";
import fc from "fast-check";
import { maskToText } from "hitmask/core";
import { PNG } from "pngjs";

const COLORS = { "#": [20, 40, 60, 255], ".": [0, 0, 0, 0], m: [255, 0, 255, 255], o: [20, 40, 60, 100] };

/** A picture is written on one line, with a slash between rows. */
export const rowsOf = (picture) => (typeof picture === "string" ? picture.split("/") : picture);
export const pictureOf = (mask) => maskToText(mask).replaceAll("\n", "/");
export const picturesOf = (sheet) => sheet.frames.map(pictureOf);

/** Besides `#` and `.`, `m` is magenta and `o` is translucent. */
export function pngOf(picture) {
  const rows = rowsOf(picture);
  const data = Buffer.from(rows.flatMap((row) => [...row].flatMap((pixel) => COLORS[pixel])));
  return PNG.sync.write({ width: rows[0].length, height: rows.length, data });
}

export function chunk(type, data = []) {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

/** A PNG whose header may say anything, whatever its rows hold. */
export function rawPng({ width, height, depth = 8, colorType = 6, interlace = 0, rows, extra = [] }) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colorType, 0, 0, interlace]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const chunks = [chunk("IHDR", header), ...extra, chunk("IDAT", deflateSync(Buffer.from(rows))), chunk("IEND")];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]);
}

export const transpose = (rows) => [...rows[0]].map((_, x) => rows.map((row) => row[x]).join(""));
export const mirror = (rows) => rows.map((row) => [...row].reverse().join(""));
export const turnClockwise = (rows, degrees) =>
  degrees === 0 ? rows : turnClockwise(mirror(transpose(rows)), degrees - 90);

export function anyPicture(width, height) {
  const row = fc.string({ unit: fc.constantFrom("#", "."), minLength: width, maxLength: width });
  return fc.array(row, { minLength: height, maxLength: height });
}
