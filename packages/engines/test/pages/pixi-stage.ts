import * as adapter from "hitmask/pixi";
import * as engine from "pixi.js";
import { AnimatedSprite, Application, Assets, Container, Sprite, type Spritesheet } from "pixi.js";
import { type EngineStage, type Shot, SIDE, type Transform } from "./stage";

function transform<T extends Container>(target: T, { x, y, rotation, scaleX, scaleY }: Transform): T {
  target.position.set(x, y);
  target.scale.set(scaleX, scaleY);
  target.rotation = rotation;
  return target;
}

export async function createPixiStage(url: string): Promise<EngineStage<Sprite>> {
  const app = new Application();
  await app.init({ width: SIDE, height: SIDE, backgroundAlpha: 0, autoStart: false, preference: "webgl" });
  const { textures, textureSource } = await Assets.load<Spritesheet>(`${url}sheet.json`);
  textureSource.scaleMode = "nearest";
  const playing: AnimatedSprite[] = [];

  function pose(sprite: Sprite, shot: Shot): Sprite {
    const nest = (outer: Container, inner: Transform) => outer.addChild(transform(new Container(), inner));
    shot.parents.reduce(nest, app.stage).addChild(transform(sprite, shot));
    if (shot.flipX) sprite.scale.x *= -1;
    if (shot.flipY) sprite.scale.y *= -1;
    if (shot.origin) sprite.anchor.copyFrom(shot.origin);
    return sprite;
  }

  const stage: EngineStage<Sprite> = {
    canvas: app.canvas,
    adapter: { ...adapter, createSpriteSpace: () => adapter.createSpriteSpace<Sprite>({ root: app.stage }) },
    draw(shot) {
      app.stage.removeChildren();
      const placed = adapter.placeSprite(pose(new Sprite(textures[shot.frame]), shot));
      app.render();
      return placed;
    },
    sprite: (frame, x, y) => app.stage.addChild(new Sprite({ texture: textures[frame], x, y, anchor: 0.5 })),
    animated(frames, shot) {
      const sprite = new AnimatedSprite({ textures: frames.map((name) => textures[name]), autoUpdate: false });
      sprite.updateAnchor = !shot.origin;
      sprite.play();
      playing.push(sprite);
      return pose(sprite, shot);
    },
    frameOf: (sprite) => sprite.texture.label ?? "",
    tick() {
      for (const sprite of playing) if (!sprite.destroyed) sprite.update({ deltaTime: 1 } as engine.Ticker);
      app.render();
    },
  };
  return Object.assign(stage, { engine, app, textures });
}
