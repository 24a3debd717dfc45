// One instance of the kernel, and its memory.
//
// The memory never grows; a space that outgrows it opens a larger one. Growing detaches a buffer, and
// once any buffer has been detached V8 adds a check to every use of every typed array in the program.

import type { Column } from "../../lists";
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
  sortGrid(grid: number, boxes: number, members: number): number;
  listPairs(grid: number, pairs: number, batch: number): number;
  settle(columns: number, batch: number, count: number): void;
}

const PAGE = 0x10000;
/** The kernel's own data lies below this address. */
const FIRST_FREE = 0x4000;
/** Addresses stay positive 32-bit integers. */
const MAX_BYTES = 0x7fff0000;

/** The compiled kernel; null where it is barred or lacks SIMD, and undefined until that is known. */
let compiled: object | null | undefined;

export class Heap {
  readonly ints: Int32Array;
  readonly doubles: Float64Array;
  private end = FIRST_FREE;

  private constructor(
    readonly kernel: Kernel,
    memory: Memory,
  ) {
    this.ints = new Int32Array(memory.buffer);
    this.doubles = new Float64Array(memory.buffer);
  }

  /** With this many bytes to take. Null when the engine will not have it: the script then does all the work. */
  static open(bytes: number): Heap | null {
    if (compiled === null || bytes > MAX_BYTES) return null;
    try {
      compiled ??= new WebAssembly.Module(
        Uint8Array.from(BINARY.match(/\w\w/g) ?? [], (pair) => Number.parseInt(pair, 16)),
      );
      const memory = new WebAssembly.Memory({ initial: Math.ceil((FIRST_FREE + bytes) / PAGE) });
      return new Heap(new WebAssembly.Instance(compiled, { env: { memory } }).exports as Kernel, memory);
    } catch {
      compiled ??= null;
      return null;
    }
  }

  /** Sets bytes aside for good, and returns their address. */
  take(bytes: number): number {
    const address = this.end;
    this.end = aligned(address + bytes);
    return address;
  }

  read(address: number): number {
    return this.ints[address >> 2];
  }

  write(address: number, value: number): void {
    this.ints[address >> 2] = value;
  }

  writeDouble(address: number, value: number): void {
    this.doubles[address >> 3] = value;
  }

  /** A copy of an array that lies in this memory, cut or padded to a length. */
  adopt<T extends Column>(array: T, length: number): T {
    const View = array.constructor as new (buffer: ArrayBufferLike, address: number, length: number) => T;
    const view = new View(this.ints.buffer, this.take(length * array.BYTES_PER_ELEMENT), length);
    view.set(array.subarray(0, length));
    return view;
  }

  /** Copies the start of an array to an address, and returns the next address that suits a vector. */
  copy(array: Int32Array | Float64Array, length: number, address: number): number {
    const view = array instanceof Int32Array ? this.ints : this.doubles;
    view.set(array.subarray(0, length), address / array.BYTES_PER_ELEMENT);
    return aligned(address + length * array.BYTES_PER_ELEMENT);
  }

  /** The other way. */
  copyOut(array: Int32Array | Float64Array, length: number, address: number): void {
    const start = address / array.BYTES_PER_ELEMENT;
    array.set((array instanceof Int32Array ? this.ints : this.doubles).subarray(start, start + length));
  }
}

/** On a cache line, so that a collider's row is in one. */
export function aligned(address: number): number {
  return Math.ceil(address / 64) * 64;
}
