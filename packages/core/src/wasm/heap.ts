// One instance of the kernel, and its memory, of which spaces take blocks.
//
// Small spaces share a heap, since a browser allows a page only a hundred or so memories. A memory never grows: that
// detaches a buffer, and once any buffer has been detached V8 adds a check to every use of every typed array.

import type { Column, IntList } from "../lists";
import { MAX_QUARTERS, SINES, STEP, STEP_HIGH, STEP_LOW, STEP_MIDDLE, STEPS } from "../transform/turn";
import { BINARY, FIRST_FREE, TURNS, TURNS_AT } from "./binary";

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
  sync(table: number, state: number, firstId: number, count: number): void;
  syncParts(table: number, state: number): void;
  sortGrid(grid: number, boxes: number, members: number): number;
  listPairs(grid: number, pairs: number, batch: number): number;
  listAllPairs(table: number, pairs: number, first: number, count: number): number;
  countSizes(table: number, members: number, count: number): number;
  marginOf(table: number, members: number, count: number): number;
  coverPaths(table: number, count: number): void;
  settle(table: number, events: number): void;
  findImpact(
    table: number,
    mover: number,
    moverKind: number,
    target: number,
    targetKind: number,
    isLeaving: number,
  ): number;
  mergeEvents(table: number, events: number, idBits: number): number;
}

const PAGE = 0x10000;
/** Addresses stay positive 32-bit integers. */
const MAX_BYTES = 0x7f000000;
/** A larger block gets a heap to itself. Each shared heap is twice as large as the last, up to the most. */
const MAX_SHARED_BLOCK = 1 << 21;
const MAX_SHARED_HEAP = 1 << 25;

export class Heap {
  readonly bytes: Uint8Array;
  readonly ints: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
  private end = aligned(FIRST_FREE);
  /** The addresses of the blocks that were given back, by their size. */
  private readonly freeBlocks = new Map<number, number[]>();

  constructor(
    readonly kernel: Kernel,
    readonly buffer: ArrayBuffer,
  ) {
    this.bytes = new Uint8Array(buffer);
    this.ints = new Int32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
    writeTurns(this);
  }

  /** A block of zeros, or null when there is no room. */
  allocate(size: number): Block | null {
    const reused = this.freeBlocks.get(size)?.pop();
    if (reused !== undefined) {
      this.bytes.fill(0, reused, reused + size);
      return new Block(this, reused, size);
    }
    if (this.end + size > this.bytes.length) return null;
    this.end += size;
    return new Block(this, this.end - size, size);
  }

  free({ start, size }: Block): void {
    const addresses = this.freeBlocks.get(size) ?? [];
    this.freeBlocks.set(size, addresses);
    addresses.push(start);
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

  /** Copies the start of an array to an address. */
  copy(array: Int32Array | Uint32Array | Uint8Array, length: number, address: number): void {
    if (array instanceof Uint8Array) this.bytes.set(array.subarray(0, length), address);
    else this.ints.set(array.subarray(0, length), address >> 2);
  }

  /** The other way. */
  copyOut(array: Column, length: number, address: number): void {
    const size = array.BYTES_PER_ELEMENT;
    array.set(
      (size === 8 ? this.doubles : size === 4 ? this.ints : this.bytes).subarray(
        address / size,
        address / size + length,
      ),
    );
  }

  /** Replaces a list's items by those at an address. */
  readList(list: IntList, count: number, address: number): IntList {
    list.count = 0;
    list.reserve(count);
    this.copyOut(list.items, count, address);
    list.count = count;
    return list;
  }
}

export class Block {
  constructor(
    readonly heap: Heap,
    readonly start: number,
    readonly size: number,
  ) {}
}

/** Hands out blocks, and takes back those whose owners were collected. */
export class Heaps {
  /** The compiled kernel; null where it is barred or lacks SIMD, and undefined until that is known. */
  private compiled: object | null | undefined;
  private shared: Heap | null = null;
  private owners: FinalizationRegistry<Block> | undefined;

  /** Null when the engine will not have it: the script then does all the work. */
  allocate(bytes: number, owner: object): Block | null {
    if (typeof WebAssembly === "undefined" || typeof FinalizationRegistry === "undefined") return null;
    if (this.compiled === null || bytes > MAX_BYTES) return null;
    this.owners ??= new FinalizationRegistry((block) => block.heap.free(block));
    const block = bytes > MAX_SHARED_BLOCK ? (this.open(bytes + PAGE)?.allocate(bytes) ?? null) : this.share(bytes);
    if (block !== null) this.owners.register(owner, block, block);
    return block;
  }

  free(block: Block): void {
    this.owners?.unregister(block);
    block.heap.free(block);
  }

  private share(bytes: number): Block | null {
    const size = 1 << (32 - Math.clz32(bytes - 1));
    const block = this.shared?.allocate(size);
    if (block) return block;
    const last = (this.shared?.bytes.length ?? 0) - FIRST_FREE;
    this.shared = this.open(Math.min(Math.max(2 * last, size + PAGE), MAX_SHARED_HEAP));
    return this.shared?.allocate(size) ?? null;
  }

  private open(bytes: number): Heap | null {
    try {
      this.compiled ??= new WebAssembly.Module(
        Uint8Array.from(BINARY.match(/\w\w/g) ?? [], (pair) => Number.parseInt(pair, 16)),
      );
      const memory = new WebAssembly.Memory({ initial: Math.ceil((FIRST_FREE + bytes) / PAGE) });
      return new Heap(new WebAssembly.Instance(this.compiled, { env: { memory } }).exports as Kernel, memory.buffer);
    } catch {
      this.compiled ??= null;
      return null;
    }
  }
}

function writeTurns(heap: Heap): void {
  heap.writeDouble(TURNS_AT + TURNS.perStep, 1 / STEP);
  heap.writeDouble(TURNS_AT + TURNS.step, STEP);
  heap.writeDouble(TURNS_AT + TURNS.high, STEP_HIGH);
  heap.writeDouble(TURNS_AT + TURNS.middle, STEP_MIDDLE);
  heap.writeDouble(TURNS_AT + TURNS.low, STEP_LOW);
  heap.write(TURNS_AT + TURNS.steps, STEPS);
  heap.write(TURNS_AT + TURNS.maxQuarters, MAX_QUARTERS);
  heap.doubles.set(SINES, (TURNS_AT + TURNS.BYTES) >> 3);
}

/** On a cache line, so that a collider's row is in one. */
export function aligned(address: number): number {
  return Math.ceil(address / 64) * 64;
}
