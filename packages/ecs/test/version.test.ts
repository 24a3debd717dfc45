import { afterEach, expect, test, vi } from "vitest";

afterEach(() => vi.doUnmock("bitecs"));

/** Makes a system under a bitECS that `change` has made from the real one. */
async function makeSystemWith(change) {
  vi.resetModules();
  vi.doMock("bitecs", async (importOriginal) => change(await importOriginal()));
  const { createWorld } = await import("bitecs");
  const { createMaskStore } = await import("hitmask/core");
  const { createCollisionSystem } = await import("hitmask/ecs");
  return createCollisionSystem(createWorld(), { masks: createMaskStore() });
}

test("under bitECS 0.3 the system says which version it needs", async () => {
  // Of what the system imports, 0.3 has only these.
  const kept = /^(Not|(add|has|remove)(Component|Entity)|(create|reset)World|commitRemovals|entityExists|removeQuery)$/;
  const old = (real) => Object.fromEntries(Object.entries(real).map(([k, v]) => [k, kept.test(k) ? v : undefined]));
  await expect(makeSystemWith(old)).rejects.toThrow("hitmask/ecs needs bitECS 0.4");
});

test.each([
  ["hides a world's insides elsewhere", () => ({ $internal: Symbol() })],
  [
    "resets a world in place",
    ({ $internal }) => ({ resetWorld: (world) => world[$internal].entityComponents.clear() }),
  ],
  ["marks its modifiers otherwise", () => ({ noCommit: {} })],
  [
    "keeps related entities elsewhere",
    ({ $internal, removeEntity }) => ({
      removeEntity(world, eid) {
        world[$internal].entitiesWithRelations = new Set(world[$internal].entitiesWithRelations);
        removeEntity(world, eid);
      },
    }),
  ],
])("under a later 0.4 that %s, the system says so", async (_, changes) => {
  await expect(makeSystemWith((real) => ({ ...real, ...changes(real) }))).rejects.toThrow("differs inside from 0.4.0");
});
