// Runs the scene that the address names, and fills in the page around it.

import type { Art } from "./art";
import { viewOf } from "./camera";
import { byId, element } from "./dom";
import { watchInput } from "./input";
import { runLoop } from "./loop";
import { beginFrame } from "./painter";
import { createPanel } from "./panel";
import type { RunningScene, Scene } from "./scene";
import { createToggles } from "./toggles";

function describe({ title, summary, help }: Scene): void {
  document.title = `${title} · hitmask`;
  byId("title", HTMLElement).textContent = title;
  byId("summary", HTMLElement).textContent = summary;
  const rows = help.flatMap(({ keys, action }) => [
    element("dt", {}, ...keys.map((key) => element("kbd", {}, key))),
    element("dd", {}, action),
  ]);
  byId("keys", HTMLElement).replaceChildren(...rows);
}

/** An address that names no scene opens the first. */
export function runShell(scenes: readonly Scene[], art: Art): void {
  const canvas = byId("stage", HTMLCanvasElement);
  const toggles = createToggles(byId("toggles", HTMLElement));
  const takeInput = watchInput(canvas);
  const links = scenes.map(({ id, title }) => element("a", { href: `#${id}` }, title));
  byId("scenes", HTMLElement).append(...links);

  function openAddressedScene(): RunningScene {
    const scene = scenes.find(({ id }) => location.hash === `#${id}`) ?? scenes[0];
    for (const link of links) link.ariaCurrent = link.hash === `#${scene.id}` ? "page" : null;
    describe(scene);
    return scene.start(art.sheet, createPanel(byId("panel", HTMLElement)));
  }

  let running = openAddressedScene();
  addEventListener("hashchange", () => {
    running = openAddressedScene();
  });
  runLoop(
    () => running.update(takeInput(viewOf(running.camera, canvas))),
    () => running.draw(beginFrame(canvas, running.camera, art, toggles)),
  );
}
