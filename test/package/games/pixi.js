// A PixiJS game. Each line that ends in "pickups" or "walker" was added to it for that feature.
import { loadTileLayer } from "hitmask/assets"; // walker
import { createSpriteSpace } from "hitmask/pixi"; // pickups
import { AnimatedSprite, Application, Assets, Container, Sprite } from "pixi.js";
import { COINS, input, START, show } from "./shell.js";

async function start() {
  const app = new Application();
  await app.init({ width: 320, height: 160, preference: "webgl" });
  document.body.append(app.canvas);
  const { textures } = await Assets.load("art.json");
  const world = app.stage.addChild(new Container({ scale: 2 }));
  world.addChild(new Sprite(await Assets.load("level.png")));
  const put = (sprite, { x, y }) => world.addChild(Object.assign(sprite, { x, y, anchor: 0.5 }));
  const coins = COINS.map((place) => put(new Sprite(textures.coin), place));
  const hero = put(new AnimatedSprite([textures.stand, textures.stride]), START);
  hero.play();

  const sprites = createSpriteSpace({ root: world }); // pickups
  for (const sprite of [hero, ...coins]) sprites.add(sprite, { layer: sprite === hero ? 1 : 2 }); // pickups
  sprites.addScenery(await loadTileLayer({ map: "level.tmj", layer: "Ground" }), { layer: 4 }); // walker
  let fall = 0; // walker

  app.ticker.add(() => {
    const { grounded } = sprites.move(hero, { dx: 2 * input.x, dy: fall }, { layers: 4, snapDistance: 4 }); // walker
    fall = !grounded ? fall + 0.5 : input.jump ? -5 : 0.5; // walker
    sprites.step(); // pickups
    for (const { other } of sprites.begun(1, 2)) other.destroy(); // pickups
    world.x = 160 - 2 * hero.x;
    show(hero, coins, (coin) => !coin.destroyed);
  });
}

start();
