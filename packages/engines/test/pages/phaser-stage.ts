import * as adapter from "hitmask/phaser";
import type Phaser from "phaser";
import { type EngineStage, type Shot, SIDE, type Transform } from "./stage";

type Sprite = Phaser.GameObjects.Sprite;

function startScene(engine: typeof Phaser, url: string): Promise<Phaser.Scene> {
  return new Promise((resolve) => {
    function preload(this: Phaser.Scene): void {
      this.load.atlas("art", `${url}sheet.png`, `${url}sheet.json`);
    }
    function create(this: Phaser.Scene): void {
      resolve(this);
    }
    const look = { width: SIDE, height: SIDE, transparent: true, antialias: false, roundPixels: false };
    new engine.Game({ ...look, type: engine.WEBGL, audio: { noAudio: true }, scene: { preload, create } });
  });
}

export async function createPhaserStage(engine: typeof Phaser, url: string): Promise<EngineStage<Sprite>> {
  const scene = await startScene(engine, url);
  const { game } = scene;
  game.loop.stop();
  let time = 0;

  function pose(shot: Shot): Sprite {
    const sprite = scene.add.sprite(shot.x, shot.y, "art", shot.frame);
    sprite.setRotation(shot.rotation).setScale(shot.scaleX, shot.scaleY).setFlip(shot.flipX, shot.flipY);
    if (shot.origin) sprite.setOrigin(shot.origin.x, shot.origin.y);
    const wrap = (inner: Phaser.GameObjects.GameObject, { x, y, rotation, scaleX, scaleY }: Transform) =>
      scene.add.container(x, y, inner).setRotation(rotation).setScale(scaleX, scaleY);
    shot.parents.reduceRight(wrap, sprite);
    return sprite;
  }

  const stage: EngineStage<Sprite> = {
    canvas: game.canvas,
    adapter: { ...adapter, createSpriteSpace: () => adapter.createSpriteSpace<Sprite>() },
    draw(shot) {
      for (const child of scene.children.getAll()) child.destroy();
      const placed = adapter.placeSprite(pose(shot));
      game.step(0, 0);
      return placed;
    },
    sprite: (frame, x, y) => scene.add.sprite(x, y, "art", frame),
    animated(frames, shot) {
      const key = frames.join();
      scene.anims.create({ key, frames: frames.map((frame) => ({ key: "art", frame })), frameRate: 10, repeat: -1 });
      return pose(shot).play(key);
    },
    frameOf: (sprite) => sprite.frame.name,
    tick() {
      time += 100;
      game.step(time, 100);
    },
  };
  return Object.assign(stage, { engine, scene });
}
