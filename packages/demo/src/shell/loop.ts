// A fixed time step: the rules advance at one rate on every screen, and each animation frame draws once.

import { STEPS_PER_SECOND } from "../rules";

const STEP_MS = 1000 / STEPS_PER_SECOND;
/** After a longer gap, as in a hidden tab, the rest of the time is dropped. */
const LONGEST_GAP_MS = 100;

export function runLoop(update: () => void, draw: () => void): void {
  let previous = performance.now();
  let owed = 0;
  requestAnimationFrame(function frame(now) {
    owed += Math.min(now - previous, LONGEST_GAP_MS);
    previous = now;

    // A scene too heavy to keep up slows down. Catching up would only make each frame later still.
    const deadline = performance.now() + STEP_MS / 2;
    while (owed >= STEP_MS && performance.now() <= deadline) {
      update();
      owed -= STEP_MS;
    }
    owed %= STEP_MS;

    draw();
    requestAnimationFrame(frame);
  });
}
