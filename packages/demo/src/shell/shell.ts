// Runs the scene that the address names, and fills in the page around it.

import { messageOf } from "../format";
import { viewOf } from "./camera";
import { button, byId, element } from "./dom";
import { watchInput } from "./input";
import { watchKeys } from "./keys";
import { runLoop } from "./loop";
import { createPad } from "./pad";
import { beginFrame } from "./painter";
import { type Command, createPanel } from "./panel";
import type { RunningScene, Scene } from "./scene";
import { watchCrowdedTaps } from "./taps";
import { createToggles } from "./toggles";

/** A scene that has been opened, with all that it keeps while another is shown. */
interface Visit {
  /** Left out until the scene has loaded. */
  running?: RunningScene;
  container: HTMLElement;
  commands: Command[];
  paused: boolean;
}

/** What the canvas shows of a scene that is not running: the sky. */
const NOWHERE = { x: 0, y: 0, width: 1, height: 1 };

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

/** A scene that cannot load says so in its own panel, and the others go on. */
async function load(scene: Scene, visit: Visit, canvas: HTMLCanvasElement): Promise<void> {
  const { container, commands } = visit;
  const notice = element("p", {}, "Loading…");
  container.replaceChildren(notice);
  try {
    visit.running = await scene.start(createPanel(container, canvas, commands));
    notice.remove();
  } catch (error) {
    container.replaceChildren(
      element("p", { className: "problem", role: "alert" }, `This scene did not load. ${messageOf(error)}`),
      button("Try again", () => load(scene, visit, canvas)),
    );
  }
}

/** An address that names no scene opens the first. */
export function runShell(scenes: readonly Scene[]): void {
  const canvas = byId("stage", HTMLCanvasElement);
  const keys = watchKeys();
  const takeInputIn = watchInput(canvas, keys);
  const fillPad = createPad(byId("pad", HTMLElement), keys);
  const toggles = createToggles(byId("toggles", HTMLElement), byId("paused", HTMLElement), () => tick(false));
  const links = scenes.map(({ id, title }) => element("a", { href: `#${id}` }, title));
  byId("scenes", HTMLElement).append(...links);
  const visits = new Map<Scene, Visit>();

  function begin(scene: Scene): Visit {
    const visit = { container: element("div", { id: "panel" }), commands: [], paused: false };
    visits.set(scene, visit);
    load(scene, visit, canvas);
    return visit;
  }

  function openAddressedScene(): Visit {
    const scene = scenes.find(({ id }) => location.hash === `#${id}`) ?? scenes[0];
    const visit = visits.get(scene) ?? begin(scene);
    for (const link of links) link.ariaCurrent = link.hash === `#${scene.id}` ? "page" : null;
    describe(scene);
    keys.reset(scene.help.flatMap((line) => line.keys));
    toggles.setPaused(visit.paused);
    fillPad(scene.buttons ?? []);
    byId("panel", HTMLElement).replaceWith(visit.container);
    return visit;
  }

  function tick(paused: boolean): void {
    const { running, commands } = current;
    const input = takeInputIn(viewOf(running?.camera ?? NOWHERE, canvas));
    if (!running) return;
    for (const { key, run } of commands) if (input.struck.has(key)) run();
    if (paused) running.whilePaused?.(input);
    else running.update(input);
  }

  function draw(): void {
    const { running } = current;
    const painter = beginFrame(canvas, running?.camera ?? NOWHERE, toggles);
    running?.draw(painter);
  }

  let current = openAddressedScene();
  addEventListener("hashchange", () => {
    current.paused = toggles.paused;
    current = openAddressedScene();
  });
  watchCrowdedTaps();
  runLoop(() => tick(toggles.paused), draw);
}
