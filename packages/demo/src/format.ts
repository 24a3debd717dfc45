/** A whole number with its thousands set apart: 50,000. */
export function formatCount(count: number): string {
  return count.toLocaleString("en");
}
