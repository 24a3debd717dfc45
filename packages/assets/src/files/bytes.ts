/** Bytes that are not in shared memory, which is what blobs and decoders take. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** By tag, since a buffer from another frame or worker is no instance of this realm's classes. */
export function isBinary(value: unknown): value is ArrayBufferView | ArrayBuffer {
  return ArrayBuffer.isView(value) || Object.prototype.toString.call(value) === "[object ArrayBuffer]";
}

export function copyBytes(binary: ArrayBufferView | ArrayBuffer): Bytes {
  if (!ArrayBuffer.isView(binary)) return new Uint8Array(binary).slice();
  return new Uint8Array(binary.buffer, binary.byteOffset, binary.byteLength).slice();
}

/** Reads a stream to its end. `onProgress` gets the length so far, and gives up the stream by throwing. */
export async function readStream(stream: ReadableStream<Bytes>, onProgress: (length: number) => void): Promise<Bytes> {
  const reader = stream.getReader();
  const parts: Bytes[] = [];
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    length += part.value.length;
    try {
      onProgress(length);
    } catch (error) {
      await reader.cancel();
      throw error;
    }
  }

  const whole = new Uint8Array(length);
  let end = 0;
  for (const part of parts) {
    whole.set(part, end);
    end += part.length;
  }
  return whole;
}
