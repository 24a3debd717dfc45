/** A whole number with its thousands set apart: 50,000. */
export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
