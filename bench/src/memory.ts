/** Bytes of the heap and of what lies outside it, the kernel's memory included, after a full collection. Needs --expose-gc. */
export function memoryInUse(): number {
  if (globalThis.gc === undefined) throw new Error("Measuring memory needs node --expose-gc.");
  // Array buffers that one collection finds dead are only counted as freed by the next.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
