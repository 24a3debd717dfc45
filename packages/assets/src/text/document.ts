import { show } from "../errors";
import { decodeText } from "./decode";
import { parseJson } from "./json";
import { parseXmlRoot } from "./xml";

/** A JSON object or an XML root element, told from the content. `expected` says what the file should be. */
export function parseDocument(bytes: Uint8Array, expected: string): unknown {
  const text = decodeText(bytes).trimStart();
  if (text.startsWith("<")) return parseXmlRoot(text);
  if (text.startsWith("{")) return parseJson(text);
  throw new Error(`This is not ${expected}: it is neither JSON nor XML, and starts with ${show(text.slice(0, 30))}.`);
}
