import { createMask, createSpace, fillRect, invertMask, place } from "hitmask/core";
import { expect, test } from "vitest";
import { forAllScenes } from "./support/scenes";

const WHOLE = { x: 0, y: 0, width: 4, height: 4 };

test("every space sees each edit of the masks that it holds, as holders come and go", () => {
  forAllScenes(40, (random) => {
    const masks = Array.from({ length: 4 }, () => invertMask(createMask(4, 4)));
    const isSolid = new Map(masks.map((mask) => [mask, true]));
    const rooms = Array.from({ length: 3 }, () => ({ space: createSpace(), held: [] }));
    for (let turn = 0; turn < 200; turn++) {
      const { space, held } = random.pick(rooms);
      const [id, mask, action] = [random.whole(0, 5), random.pick(masks), random.whole(0, 3)];
      if (action === 0) {
        held[id] = mask;
        space.set(id, place(mask));
      } else if (action === 1) {
        held[id] = undefined;
        space.remove(id);
      } else if (action === 2) {
        isSolid.set(mask, !isSolid.get(mask));
        fillRect(mask, WHOLE, isSolid.get(mask));
      } else {
        expect(space.queryPoint(0, 0)).toEqual([...held.keys()].filter((holder) => isSolid.get(held[holder])));
      }
    }
  });
});
