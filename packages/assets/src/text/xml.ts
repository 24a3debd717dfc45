// The parser reads no DTD, so it fetches no outside entity and expands none that a file defines.

import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { messageOf, shorten } from "../errors";

export { XmlElement };

/** Some packers write a name such as "salt & pepper" without escaping it. */
const BARE_AMPERSAND = /&(?!#?\w+;)/g;

export function parseXmlRoot(text: string): XmlElement {
  try {
    return parseXml(text.replace(BARE_AMPERSAND, "&amp;")).root as XmlElement;
  } catch (cause) {
    const reason = cause instanceof RangeError ? "its elements nest too deeply" : messageOf(cause).split("\n")[0];
    throw new Error(`The XML is broken or cut short: ${shorten(reason, 200)}.`, { cause });
  }
}

/** The elements directly inside `parent` that have one of these names. */
export function childrenOf(parent: XmlElement, ...names: string[]): XmlElement[] {
  return parent.children.filter((node): node is XmlElement => node instanceof XmlElement && names.includes(node.name));
}
