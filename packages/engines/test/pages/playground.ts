// Engines whose frames a test runs one by one, with art that is painted here.

import type { SpaceQueries } from "hitmask/core";
import { levelIn } from "./arcade-game";
import { SIDE } from "./stage";

/** A canvas on which each character of the picture is a square of `size` pixels. Rows end at a slash. */
function paint(picture: string, size: number, canvas = document.createElement("canvas")): HTMLCanvasElement {
  const rows = picture.split("/");
  Object.assign(canvas, { width: rows[0].length * size, height: rows.length * size });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "orange";
  for (const [y, row] of rows.entries()) {
    for (const [x, pixel] of [...row].entries()) if (pixel === "#") context.fillRect(x * size, y * size, size, size);
  }
  return canvas;
}

/** "same" if something is drawn, and the space is solid just there. A pixel that an edge crosses may be either. */
function agreement(space: SpaceQueries, canvas: HTMLCanvasElement, left = 0): string {
  const copy = new OffscreenCanvas(SIDE, SIDE).getContext("2d") as OffscreenCanvasRenderingContext2D;
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, SIDE, SIDE);
  const isSolid = (x: number, y: number): boolean => space.queryPoint(left + x, y).length > 0;
  let [drawn, wrong] = [0, 0];
  for (let y = 0; y < SIDE; y++) {
    for (let x = y % 5; x < SIDE; x += 5) {
      const isDrawn = data[4 * (y * SIDE + x) + 3] > 127;
      const agrees = (dx: number, dy: number): boolean => isSolid(x + dx, y + dy) === isDrawn;
      drawn += Number(isDrawn);
      if (!(agrees(0.5, 0.5) || [0.1, 0.9].some((dx) => agrees(dx, 0.1) || agrees(dx, 0.9)))) wrong++;
    }
  }
  return wrong > 0 ? `${wrong} wrong, of ${drawn} drawn` : drawn > 0 ? "same" : "blank";
}

const FLAG = "#####/#..#./###../#....";
/** Four tiles of 4×4, none of which a turn or flip maps onto itself. The first is nearly full. */
const TILES = "###.#...##..#.#./######..#...###./#######.###...#./########.....##.";

export async function startPixi(): Promise<object> {
  const [engine, adapter] = await Promise.all([import("pixi.js"), import("hitmask/pixi")]);
  const app = new engine.Application();
  await app.init({ width: SIDE, height: SIDE, backgroundAlpha: 0, autoStart: false, preference: "webgl" });
  engine.TextureStyle.defaultOptions.scaleMode = "nearest";
  return {
    play(test: (tools: object) => unknown) {
      app.stage.removeChildren();
      const sprites = adapter.createSpriteSpace();
      const look = (): string => {
        app.render();
        return agreement(sprites.space, app.canvas);
      };
      sprites.step();
      const flag = engine.Texture.from(paint(FLAG, 8));
      return test({ engine, adapter, stage: app.stage, sprites, flag, paint, look });
    },
  };
}

export async function startPhaser(version: 3 | 4): Promise<object> {
  const [{ default: engine }, adapter] = await Promise.all([
    version === 3 ? import("phaser3") : import("phaser"),
    import("hitmask/phaser"),
  ]);
  const config = { width: SIDE, height: SIDE, transparent: true, antialias: false, roundPixels: false, banner: false };
  const game = new engine.Game({
    ...config,
    type: engine.WEBGL,
    audio: { noAudio: true },
    physics: { default: "arcade" },
  });
  await new Promise((resolve) => game.events.once("poststep", resolve));
  game.loop.stop();
  for (const [key, picture, size] of [
    ["flag", FLAG, 8],
    ["tiles", TILES, 4],
    ["dot", "#", 4],
  ] as const)
    game.textures.addCanvas(key, paint(picture, size));
  let time = 0;
  const tick = (delta = 1000 / 60): void => {
    time += delta;
    game.step(time, delta);
  };
  return {
    play(test: (tools: object) => unknown) {
      for (const old of [...game.scene.scenes]) game.scene.remove(old.sys.settings.key);
      const scene = game.scene.add("test", {}, true) as Phaser.Scene;
      const sprites = adapter.createSpriteSpace();
      const look = (space = sprites.space): string => {
        tick(0);
        return agreement(space, game.canvas, scene.cameras.main.scrollX);
      };
      sprites.step();
      return test({ engine, adapter, game, Level: levelIn(engine), scene, sprites, paint, tick, look });
    },
  };
}
