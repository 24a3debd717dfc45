// A scene busy enough for the WebAssembly kernel, on the engines that allow one, and a heap that is kept apart.
import { boxMask, createMask, createSpace, fillCircle, place } from "hitmask/core";

export function playCrowd(record) {
  const moon = createMask(24, 24);
  fillCircle(moon, { x: 12, y: 12, radius: 12 }, true);
  fillCircle(moon, { x: 16, y: 12, radius: 10 }, false);
  const space = createSpace();
  for (let step = 0; step < 20; step++) {
    for (let id = 0; id < 600; id++) {
      space.set(id, place(moon, { x: (id * id * 0.37 + step) % 500, y: (id * 91.7) % 500, rotation: id + step / 9 }));
    }
    const { count, a, b, phase } = space.step();
    for (let i = 0; i < count; i++) record("crowd", [a[i], b[i], phase[i]]);
  }
  playHeap(record, [moon, boxMask(14, 9)]);
}

/** Bodies turn and change their masks as they fall on a floor that tilts. Some are fast, and all start on ten spots. */
function playHeap(record, masks) {
  const space = createSpace();
  const floor = boxMask(900, 2);
  const bodies = Array.from({ length: 80 }, (_, id) => ({
    x: 30 * (id % 10) - 150,
    y: -60,
    scale: id % 7 === 0 ? 1.5 : 1,
  }));
  const weight = bodies.map((_, id) => 1 + (id % 4));
  for (let step = 0; step < 80; step++) {
    space.set(80, place(floor, { rotation: step / 500 }), { layer: 2 });
    for (const [id, body] of bodies.entries()) {
      const pose = {
        ...body,
        x: body.x * 0.995,
        y: body.y + (id % 9 === 0 ? 20 : 1.3),
        rotation: id % 3 === 0 ? step / 30 : 0,
      };
      space.set(id, place(masks[((id + step) >> 4) & 1], pose));
    }
    const { count, a, b, normalX, normalY, dx, dy } = space.separate({ layers: 1, weight });
    for (let i = 0; i < count; i++) record("presses", [a[i], b[i], normalX[i], normalY[i]]);
    for (const [id, body] of bodies.entries()) {
      const { x, y } = space.placed(id);
      record("bodies", [Object.assign(body, { x, y }), dx[id], dy[id]]);
    }
    space.step();
  }
}
