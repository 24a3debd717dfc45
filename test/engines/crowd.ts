// A scene busy enough for the WebAssembly kernel, on the engines that allow one.
import { createMask, createSpace, fillCircle, place } from "hitmask/core";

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
}
