/** Gives numbers spread evenly from `low` up to `high`. */
export type Random = (low: number, high: number) => number;

/** The same seed gives the same numbers, on every engine. */
export function createRandom(seed: number): Random {
  let counter = seed | 0;
  return (low, high) => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    const fraction = ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
    return low + (high - low) * fraction;
  };
}
