// The declaration bundler forgets that a class was exported as a type alone, and `new Hit()` would then compile.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const dist = new URL("../dist/", import.meta.url);

for (const name of readdirSync(dist).filter((file) => /\.d\.c?ts$/.test(file))) {
  const text = readFileSync(new URL(name, dist), "utf8");
  const classes = new Set(text.match(/(?<=^declare class )\w+/gm));
  const markTypes = (list) => list.replace(/(?<=[{,] )\w+/g, (word) => (classes.has(word) ? `type ${word}` : word));
  writeFileSync(new URL(name, dist), text.replace(/^export \{.*\};$/m, markTypes));
}
