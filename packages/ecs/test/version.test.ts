import { createMaskStore } from "hitmask/core";
import { createCollisionSystem } from "hitmask/ecs";
import { expect, test, vi } from "vitest";

// Of what the system imports, bitECS 0.3 has only these.
vi.mock("bitecs", async (importOriginal) => {
  const kept = /^(Not|(add|has|remove)Component|commitRemovals|entityExists|removeQuery)$/;
  return Object.fromEntries(Object.entries(await importOriginal()).map(([k, v]) => [k, kept.test(k) ? v : undefined]));
});

test("under bitECS 0.3 the system says which version it needs", () => {
  expect(() => createCollisionSystem({}, { masks: createMaskStore() })).toThrow("hitmask/ecs needs bitECS 0.4");
});
