// An error gives its cause where it is thrown, and gains the name of each file that it passes on its way out:
//
//   art/ships.json: art/ships.png: The PNG is cut short.

/** Nothing is at that address, so another place is worth a try. */
export class MissingFile extends Error {}

/** Runs `work`, and puts the file's name before whatever it throws. */
export async function inFile<T>(name: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${name}: ${messageOf(cause)}`, { cause });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function shorten(text: string, length = 80): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** Spaces that look like a plain one, or like none, and would make two different names look alike. */
const ODD_SPACE = /[^\S ]|\u200b/g;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(shorten(value)).replace(ODD_SPACE, escaped);
  if (value === undefined) return "missing";
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Promise) return "a Promise (await it first)";
  return Array.isArray(value) ? "a list" : "an object";
}

/** The first of some names, or of other things that `describe` names. */
export function showSome<T>(items: readonly T[], describe: (item: T) => string = show): string {
  const shown = items.slice(0, 40).map(describe);
  if (items.length > shown.length) shown.push(`and ${items.length - shown.length} more`);
  return shown.join(", ");
}

export function complaint(name: string, value: unknown, expected: string): string {
  return `${name} is ${show(value)}, but must be ${expected}.`;
}

/** `unit` says what was counted, such as "frames in the atlas". */
export function checkLimit(count: number, limit: number, unit: string): void {
  if (count <= limit) return;
  throw new RangeError(`There are more than ${limit.toLocaleString("en-US")} ${unit}, which is the limit.`);
}
