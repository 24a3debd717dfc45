// The three ways in which Tiled compresses a layer's cells. None unpacks more than the layer can hold.

import { type Bytes, readStream } from "../files/bytes";

type Unpack = (bytes: Bytes, maxLength: number) => Promise<Bytes>;

/** Gives the function that unpacks data, by the compression's name in a map. */
export const UNPACKERS = new Map<string, () => Unpack | Promise<Unpack>>([
  ["", () => async (bytes) => bytes],
  ["zlib", () => streamed("deflate")],
  ["gzip", () => streamed("gzip")],
  ["zstd", loadZstd],
]);

function streamed(format: CompressionFormat): Unpack {
  return (bytes, maxLength) =>
    readStream(new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)), (length) => {
      if (length > maxLength) throw new Error("it unpacks to more cells than the layer has");
    });
}

/** The reference decoder, as WebAssembly. A bundler puts it in a file of its own, which only a zstd map fetches. */
async function loadZstd(): Promise<Unpack> {
  try {
    // Left to find that out for itself, it would call a `fetch` that ends a Node process.
    if (typeof WebAssembly === "undefined") throw new Error("There is no WebAssembly.");
    const decoder = new (await import("zstddec")).ZSTDDecoder();
    await decoder.init();
    return async (bytes, maxLength) => {
      // Given a length of 0, it would trust the data's own. On any fault it gives no bytes.
      const unpacked = decoder.decode(bytes, Math.max(maxLength, 1)) as Bytes;
      if (unpacked.length > 0 || maxLength === 0) return unpacked;
      throw new Error("it is damaged, or unpacks to more cells than the layer has");
    };
  } catch (cause) {
    throw new Error(
      "The zstd decoder did not start. It needs its own script, WebAssembly, and leave to fetch a data: address. " +
        "To do without it, set Tile Layer Format to zlib in the map's properties.",
      { cause },
    );
  }
}
