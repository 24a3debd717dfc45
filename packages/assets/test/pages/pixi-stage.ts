import { Application, Assets, Container, Sprite, type Spritesheet } from "pixi.js";
import { placePixiSprite } from "../../../../examples/renderers/pixi";
import { type Art, SIDE, type Stage, type Transform } from "./stage";

function transform(target: Container, { x, y, rotation, scaleX, scaleY }: Transform): void {
  target.position.set(x, y);
  target.scale.set(scaleX, scaleY);
  target.rotation = rotation;
}

export async function createPixiStage({ atlasUrl, sheet }: Art): Promise<Stage> {
  const app = new Application();
  await app.init({ width: SIDE, height: SIDE, backgroundAlpha: 0, autoStart: false, preference: "webgl" });
  const { textures, textureSource } = await Assets.load<Spritesheet>(atlasUrl);
  textureSource.scaleMode = "nearest";
  const parent = app.stage.addChild(new Container());
  return {
    canvas: app.canvas,
    draw(shot) {
      parent.removeChildren();
      const sprite = parent.addChild(new Sprite(textures[sheet.regions[shot.frame].name]));
      transform(parent, shot.parent);
      transform(sprite, shot);
      if (shot.flipX) sprite.scale.x *= -1;
      if (shot.flipY) sprite.scale.y *= -1;
      if (shot.origin) sprite.anchor.copyFrom(shot.origin);
      const placed = placePixiSprite(sprite, sheet.frames[shot.frame]);
      app.render();
      return placed;
    },
  };
}
