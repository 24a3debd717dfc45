// Runs the scene that the address names, and fills in the page around it.

import type { Art } from "./art";
import { viewOf } from "./camera";
import { byId, element } from "./dom";
import { watchInput, watchKeys } from "./input";
import { runLoop } from "./loop";
import { fillPad } from "./pad";
import { beginFrame } from "./painter";
import { type Command, createPanel } from "./panel";
import type { RunningScene, Scene } from "./scene";
import { createToggles } from "./toggles";

/** A scene that has been started, with all that it keeps while another is shown. */
interface Started {
  running: RunningScene;
  container: HTMLElement;
  commands: Command[];
}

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
  const keys = watchKeys();
  const takeInputIn = watchInput(canvas, keys);
  const toggles = createToggles(byId("toggles", HTMLElement), byId("paused", HTMLElement), () => tick(false));
  const links = scenes.map(({ id, title }) => element("a", { href: `#${id}` }, title));
  byId("scenes", HTMLElement).append(...links);
  const started = new Map<Scene, Started>();

  function start(scene: Scene): Started {
    const container = element("div", { id: "panel" });
    const commands: Command[] = [];
    return { running: scene.start(art.sheet, createPanel(container, canvas, commands)), container, commands };
  }

  function openAddressedScene(): Started {
    const scene = scenes.find(({ id }) => location.hash === `#${id}`) ?? scenes[0];
    for (const link of links) link.ariaCurrent = link.hash === `#${scene.id}` ? "page" : null;
    describe(scene);
    keys.releaseAll();
    toggles.resume();
    fillPad(byId("pad", HTMLElement), scene.buttons ?? [], keys);
    const opened = started.get(scene) ?? start(scene);
    started.set(scene, opened);
    byId("panel", HTMLElement).replaceWith(opened.container);
    return opened;
  }

  function tick(paused: boolean): void {
    const { running, commands } = current;
    const input = takeInputIn(viewOf(running.camera, canvas));
    for (const { code, run } of commands) if (input.struck.has(code)) run();
    if (paused) running.whilePaused?.(input);
    else running.update(input);
  }

  let current = openAddressedScene();
  addEventListener("hashchange", () => {
    current = openAddressedScene();
  });
  runLoop(
    () => tick(toggles.paused),
    () => current.running.draw(beginFrame(canvas, current.running.camera, art, toggles)),
  );
}
