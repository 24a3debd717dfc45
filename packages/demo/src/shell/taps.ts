// A browser makes no click of a tap while another finger is on the screen, as one often is in a game.

/** Clicks the control on which such a tap begins and ends. */
export function watchCrowdedTaps(): void {
  let isCrowded = false;
  addEventListener("touchstart", ({ touches }) => {
    isCrowded = touches.length > 1;
  });
  addEventListener("touchend", (event) => {
    // The end of a pinch or of a scroll cannot be cancelled.
    if (!isCrowded || !event.cancelable) return;
    for (const { target, clientX, clientY } of event.changedTouches) {
      const control = target instanceof Element ? target.closest<HTMLElement>("a, button, label, summary") : null;
      if (!control?.contains(document.elementFromPoint(clientX, clientY))) continue;
      event.preventDefault();
      control.click();
    }
  });
}
