// One instance of the kernel, and its memory.
//
// The memory never grows; a space that outgrows it opens a larger one. Growing detaches a buffer, and
// once any buffer has been detached V8 adds a check to every use of every typed array in the program.

import { BINARY } from "./binary";

/** The little that is used of WebAssembly, which core cannot count on and has no types for. */
interface Memory {
  readonly buffer: ArrayBuffer;
}
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (limits: { initial: number }) => Memory;
  Instance: new (module: object, imports: object) => { exports: unknown };
};

/** Arguments are addresses of the records in packages/core/kernel, and counts. */
export interface Kernel {
  listPairs(grid: number, pairs: number, batch: number): number;
  settle(columns: number, batch: number, count: number): void;
}

const PAGE = 0x10000;
/** The kernel's own data lies below this address. */
export const FIRST_FREE = 0x4000;
/** Addresses stay positive 32-bit integers. */
const MAX_BYTES = 0x7fff0000;

/** The compiled kernel; null where it is barred or lacks SIMD, and undefined until that is known. */
let compiled: object | null | undefined;

export class Heap {
  readonly ints: Int32Array;
  readonly doubles: Float64Array;

  private constructor(
    readonly kernel: Kernel,
    memory: Memory,
  ) {
    this.ints = new Int32Array(memory.buffer);
    this.doubles = new Float64Array(memory.buffer);
  }

  /** Null when the engine will not have it. The script then does all the work, with the same results. */
  static open(bytes: number): Heap | null {
    if (compiled === null || bytes > MAX_BYTES) return null;
    try {
      compiled ??= new WebAssembly.Module(
        Uint8Array.from(BINARY.match(/\w\w/g) ?? [], (pair) => Number.parseInt(pair, 16)),
      );
      const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE) });
      return new Heap(new WebAssembly.Instance(compiled, { env: { memory } }).exports as Kernel, memory);
    } catch {
      compiled ??= null;
      return null;
    }
  }

  /** Copies the start of an array to an address, and returns the next address that suits a vector. */
  copy(array: Int32Array | Float64Array, length: number, address: number): number {
    const view = array instanceof Int32Array ? this.ints : this.doubles;
    view.set(array.subarray(0, length), address / array.BYTES_PER_ELEMENT);
    return aligned(address + length * array.BYTES_PER_ELEMENT);
  }
}

/** On a cache line, so that a collider's row is in one. */
export function aligned(address: number): number {
  return Math.ceil(address / 64) * 64;
}
