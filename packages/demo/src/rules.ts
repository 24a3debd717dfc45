// What the rules of every scene share. Rules know no DOM, so tests and benchmarks run them as they are.

export const STEPS_PER_SECOND = 60;
export const FULL_TURN = 2 * Math.PI;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
