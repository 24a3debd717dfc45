// Upright shapes meet at the same few offsets again and again, above all as they animate. So their readings are kept in a
// table, in which a new one replaces whichever had its entry. A reading holds only floats, and its first few are its key.

const KEY_SIZE = 5;
const ENTRY_SIZE = 16;
/** Entries for each near pair, and in all, which is 8 MB. */
const ROOM = { perPair: 16, most: 1 << 17 };

export class SharedReadings {
  private table = new Float32Array(0);

  entryOf(reading: Float64Array, pairs: number): number {
    const length = Math.min(ROOM.perPair * pairs, ROOM.most) * ENTRY_SIZE;
    if (this.table.length < length) this.table = new Float32Array(1 << (32 - Math.clz32(length - 1)));
    let hash = 0;
    for (let i = 0; i < KEY_SIZE; i++) hash = hashOf(hash, reading[i] | 0);
    return hash & (this.table.length - ENTRY_SIZE);
  }

  /** Fills the reading in, and returns true, if the entry has its key. */
  read(entry: number, reading: Float64Array): boolean {
    const { table } = this;
    for (let i = 0; i < KEY_SIZE; i++) if (table[entry + i] !== reading[i]) return false;
    for (let i = KEY_SIZE; i < reading.length; i++) reading[i] = table[entry + i];
    return true;
  }

  write(entry: number, reading: Float64Array): void {
    for (let i = 0; i < reading.length; i++) this.table[entry + i] = reading[i];
  }
}

export function hashOf(first: number, second: number): number {
  const product = Math.imul(Math.imul(first, 0x2f0b4c47) + second, 0x5bd1e995);
  return product ^ (product >>> 15);
}
