// Text from bytes, in whatever encoding an editor or an exporter chose.

export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // These formats all start with an ASCII character, so UTF-16 shows even without its byte order mark.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return decode(bytes, "utf-16le");
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return decode(bytes, "utf-16be");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return decodeLegacy(bytes);
  }
}

/** By the encoding that an XML declaration names, or else by that of Western Windows. */
function decodeLegacy(bytes: Uint8Array): string {
  const declared = /<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(decode(bytes.subarray(0, 200), "utf-8"))?.[1];
  const encoding = declared === undefined || /^utf/i.test(declared) ? "windows-1252" : declared;
  try {
    return decode(bytes, encoding);
  } catch (cause) {
    throw new Error(`The file is in the encoding ${encoding}, which is not supported. Save it as UTF-8.`, { cause });
  }
}

/** As a stream, since some versions of Node otherwise take Windows-1252 for Latin-1. */
function decode(bytes: Uint8Array, encoding: string): string {
  const decoder = new TextDecoder(encoding);
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** Without a byte order mark or blank space before it, or the padding that old tools leave after it. */
export function trimText(text: string): string {
  let end = text.length;
  while (end > 0 && "\0\x1a \t\r\n".includes(text[end - 1])) end--;
  return text.slice(0, end).trimStart();
}
