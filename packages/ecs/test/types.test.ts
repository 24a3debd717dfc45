import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { createTypeChecker } from "../../../test/docs/compile";

test("the world's type is kept through step and pipe", () => {
  const source = `import { createWorld, pipe } from "bitecs";
    import { createMaskStore } from "hitmask/core";
    import { createCollisionSystem } from "hitmask/ecs";
    const world = createWorld({ time: 0 });
    const { step } = createCollisionSystem(world, { masks: createMaskStore() });
    const update = pipe(step, step);
    const time: number = update(world).time;
    update(world).score;
    update({});`;
  const program = { name: "pipe", source };
  const typeErrors = createTypeChecker(fileURLToPath(new URL("../../../", import.meta.url)), [program]);
  expect(typeErrors(program)).toEqual([
    expect.stringMatching(/^line 8: Property 'score' does not exist/),
    expect.stringMatching(/^line 9: .*'time' is missing/s),
  ]);
});
