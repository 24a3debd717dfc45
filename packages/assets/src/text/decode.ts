import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

/** UTF-8, or UTF-16 with its byte order mark. Any other encoding would garble names, so it is refused. */
export function decodeText(bytes: Uint8Array): string {
  const text = trimPadding(legacyHookDecode(bytes));
  const garbled = text.search(/[\0\ufffd]/);
  if (garbled < 0) return text;
  const line = text.slice(0, garbled).split(/\r\n?|\n/).length;
  throw new Error(`Line ${line} is not UTF-8 text. Save the file as UTF-8.`);
}

/** Without the padding that old tools leave at the end. */
export function trimPadding(text: string): string {
  let end = text.length;
  while (end > 0 && "\0\x1a \t\r\n".includes(text[end - 1])) end--;
  return text.slice(0, end);
}
