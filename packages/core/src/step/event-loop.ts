// The last step's events as a loop, for the system and for sprite spaces. A game may remove colliders inside it.

import type { History } from "./history";

/** Earliest first. `itemAt` is asked only when an event's turn comes, after all that the loop's body did before. */
export function* loopOver<T>(
  history: History,
  phases: readonly number[],
  itemAt: (event: number) => T | null,
): Generator<T> {
  const { revision } = history;
  const { count, phase, fraction } = history.events;
  const order: number[] = [];
  for (let event = 0; event < count; event++) if (phases.includes(phase[event])) order.push(event);
  if (order.some((event) => fraction[event] !== 1)) order.sort((p, q) => fraction[p] - fraction[q]);
  for (const event of order) {
    if (history.revision !== revision) {
      throw new Error("The space stepped inside a loop over its events, or was restored. Do that after the loop.");
    }
    const item = itemAt(event);
    if (item !== null) yield item;
  }
}
