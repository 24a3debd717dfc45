// JSON with all of an atlas's frames, in the file's order. An object lists keys like "7" first, and keeps only one of
// the equal names that Aseprite may write. So such keys are given a mark before parsing, and lose it when listed.

import { messageOf } from "../errors";

const MARK = "\0";
const END_MARK = "\x01";

/** Within a string every quote follows a backslash, so in valid JSON this matches only keys. */
const NUMERIC_KEY = /([{,]\s*")(\d+"\s*:)/g;

/** The closing quote of a frame's name. */
const FRAME_KEY_END = /"(?=\s*:\s*\{\s*"frame"\s*:\s*\{\s*"x")/g;

export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    // An engine may quote several lines of the file.
    const reason = messageOf(cause).replace(/\s+/g, " ");
    throw new Error(`The JSON is broken or cut short (${reason}).`, { cause });
  }
  const withMarks = text.replace(NUMERIC_KEY, "$1\\u0000$2").replace(FRAME_KEY_END, (_, at) => `\\u0001${at}"`);
  return withMarks.length === text.length ? value : JSON.parse(withMarks);
}

/** A key as the parsed object has it. */
export function marked(key: string): string {
  return key[0] <= "9" ? MARK + key : key;
}

/** A key as the file spelled it. */
export function unmarked(key: string): string {
  return key.split(END_MARK, 1)[0].replace(MARK, "");
}
