import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { cutSheet } from "../../src/sheet";

export const image = PNG.sync.read(readFileSync(new URL("../../assets/sprites.png", import.meta.url)));
export const sheet = cutSheet(image);
