// Timing on a noisy machine: contestants take turns, so that noise falls on all alike, and medians are kept.

/** What one measure found, by name. Times are milliseconds unless it says otherwise. */
export type Figures = Record<string, number>;

export function median(values: readonly number[]): number {
  const sorted = [...values].sort((p, q) => p - q);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The least of the values that this share of them does not exceed. */
export function percentile(values: readonly number[], share: number): number {
  return [...values].sort((p, q) => p - q)[Math.ceil(share * values.length) - 1];
}

export interface Race<Name extends string> {
  contestants: Record<Name, () => unknown>;
  /** Timed rounds. Half as many run first, untimed, for the compiler. */
  rounds: number;
  /** Runs before and after each round, untimed. */
  before?(): void;
  after?(): void;
}

/** Each contestant's median milliseconds. */
export function race<Name extends string>(setup: Race<Name>): Record<Name, number> {
  return Object.fromEntries(
    Object.entries<number[]>(timesOf(setup)).map(([name, times]) => [name, median(times)]),
  ) as Record<Name, number>;
}

/** Each contestant's milliseconds in every round. */
export function timesOf<Name extends string>({
  contestants,
  rounds,
  before,
  after,
}: Race<Name>): Record<Name, number[]> {
  const lanes = Object.entries<() => unknown>(contestants).map(([name, run]) => ({ name, run, times: [] as number[] }));
  for (let round = -Math.ceil(rounds / 2); round < rounds; round++) {
    before?.();
    for (const { run, times } of round % 2 === 0 ? lanes : [...lanes].reverse()) {
      const start = performance.now();
      run();
      if (round >= 0) times.push(performance.now() - start);
    }
    after?.();
  }
  return Object.fromEntries(lanes.map(({ name, times }) => [name, times])) as Record<Name, number[]>;
}

/** A contestant that skips work must not win. */
export function expectCount(what: string, found: number, expected: number, share = 0): void {
  if (Math.abs(found - expected) > share * expected) throw new Error(`${what}: found ${found}, expected ${expected}.`);
}
