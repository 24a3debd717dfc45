// A 64-bit digest of numbers, bit for bit, from integer arithmetic alone.

export function createDigest() {
  const bytes = new DataView(new ArrayBuffer(8));
  let [high, low] = [0x12345678, 0x7654321];

  function mix(word) {
    high = Math.imul(high ^ word, 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul(low + high, 0x85ebca6b) ^ word;
    low ^= low >>> 13;
  }

  /** Takes numbers, booleans and null, and arrays and records of them. */
  function add(value) {
    if (typeof value === "object") {
      const parts = Object.values(value ?? []);
      mix(parts.length);
      parts.forEach(add);
    } else {
      bytes.setFloat64(0, Number(value));
      mix(bytes.getInt32(0));
      mix(bytes.getInt32(4));
    }
  }

  return { add, text: () => [high, low].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("") };
}
