// Text from bytes, in whatever encoding an editor or an exporter chose.

export function decodeText(bytes: Uint8Array): string {
  // These formats all start with an ASCII character, so UTF-16 shows even without its byte order mark.
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const start = String.fromCharCode(...bytes.subarray(0, 200));
    const declared = /<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w-]+)/i.exec(start)?.[1];
    // As a stream, since some versions of Node otherwise take Windows-1252 for Latin-1.
    return new TextDecoder(declared ?? "windows-1252").decode(bytes, { stream: true });
  }
}

/** Without a byte order mark or blank space before it, or the padding that old tools leave after it. */
export function trimText(text: string): string {
  let end = text.length;
  while (end > 0 && "\0\x1a \t\r\n".includes(text[end - 1])) end--;
  return text.slice(0, end).trimStart();
}
