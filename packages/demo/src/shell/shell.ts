// Runs the scene that the address names, and fills in the page around it.

import type { Art } from "./art";
import { viewOf } from "./camera";
import { byId, element } from "./dom";
import { type Input, watchInput, watchKeys } from "./input";
import { runLoop } from "./loop";
import { fillPad } from "./pad";
import { beginFrame } from "./painter";
import { createPanel } from "./panel";
import type { RunningScene, Scene } from "./scene";
import { createToggles } from "./toggles";

function describe({ id, title, summary, help }: Scene): void {
  document.title = `${title} · hitmask`;
  byId("title", HTMLElement).textContent = title;
  byId("summary", HTMLElement).textContent = summary;
  byId("source", HTMLAnchorElement).search = `scene=${id}`;
  const rows = help.flatMap(({ keys, action }) => [
    element("dt", {}, ...keys.map((key) => element("kbd", {}, key))),
    element("dd", {}, action),
  ]);
  byId("keys", HTMLElement).replaceChildren(...rows);
}

/** An address that names no scene opens the first. */
export function runShell(scenes: readonly Scene[], art: Art): void {
  const canvas = byId("stage", HTMLCanvasElement);
  const toggles = createToggles(byId("toggles", HTMLElement), () => running.update(takeInput()));
  const keys = watchKeys();
  const takeInputIn = watchInput(canvas, keys);
  const takeInput = (): Input => takeInputIn(viewOf(running.camera, canvas));
  const links = scenes.map(({ id, title }) => element("a", { href: `#${id}` }, title));
  byId("scenes", HTMLElement).append(...links);

  function openAddressedScene(): RunningScene {
    const scene = scenes.find(({ id }) => location.hash === `#${id}`) ?? scenes[0];
    for (const link of links) link.ariaCurrent = link.hash === `#${scene.id}` ? "page" : null;
    describe(scene);
    keys.releaseAll();
    fillPad(byId("pad", HTMLElement), scene.buttons ?? [], keys);
    return scene.start(art.sheet, createPanel(byId("panel", HTMLElement), canvas));
  }

  let running = openAddressedScene();
  addEventListener("hashchange", () => {
    running = openAddressedScene();
  });
  runLoop(
    () => {
      // Input is taken during a pause too, or it would all arrive at once afterwards.
      const input = takeInput();
      if (!toggles.paused) running.update(input);
    },
    () => running.draw(beginFrame(canvas, running.camera, art, toggles)),
  );
}
