import { expect, test, vi } from "vitest";

vi.spyOn(console, "log").mockImplementation(() => {});
const { play } = await import("../examples/rollback");

const outcomeOf = ({ frame, scores, checksum }) => ({ frame, scores, checksum });

test.each([1, 4, 7])("peers whose input is %i frames late end as they do with no delay", (delay) => {
  const prompt = outcomeOf(play(0)[0]);
  const peers = play(delay);
  expect(peers.map(outcomeOf)).toEqual([prompt, prompt]);
  expect(Math.min(...peers.map(({ rollbacks }) => rollbacks))).toBeGreaterThan(20);
  expect(Math.min(...prompt.scores)).toBeGreaterThan(0);
});
