// JSON with its keys in the file's order. An object lists keys like "7" first, by value, which would
// renumber an atlas's frames. So such a key is given a mark before parsing, and loses it when listed.

import { messageOf } from "../errors";

const MARK = "\0";

/** Within a string every quote follows a backslash, so in valid JSON this matches only keys. */
const NUMERIC_KEY = /([{,]\s*")(\d+"\s*:)/g;

export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    // An engine may quote several lines of the file.
    const reason = messageOf(cause).replace(/\s+/g, " ");
    throw new Error(`The JSON is broken or cut short (${reason}).`, { cause });
  }
  const withMarks = text.replace(NUMERIC_KEY, "$1\\u0000$2");
  return withMarks.length === text.length ? value : JSON.parse(withMarks);
}

/** A key as the parsed object has it. */
export function marked(key: string): string {
  return key[0] <= "9" ? MARK + key : key;
}

/** A key as the file spelled it. */
export function unmarked(key: string): string {
  return key.startsWith(MARK) ? key.slice(1) : key;
}
