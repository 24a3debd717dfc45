// Finds a browser that the machine has installed.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path in an environment variable, or else the first of these names that is on the PATH. */
export function findProgram(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  const found = process.env[variable] || onPath;
  if (!found) throw new Error(`This test needs ${names[0]} on the PATH, or its full path in ${variable}.`);
  return found;
}
