import type Phaser from "phaser";
import { placePhaserSprite } from "../../../../examples/renderers/phaser";
import { type Art, SIDE, type Stage } from "./stage";

export async function createPhaserStage(engine: typeof Phaser, { atlasUrl, imageUrl, sheet }: Art): Promise<Stage> {
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    function preload(this: Phaser.Scene): void {
      this.load.atlas("art", imageUrl, atlasUrl);
    }
    function create(this: Phaser.Scene): void {
      resolve(this);
    }
    const look = { width: SIDE, height: SIDE, transparent: true, antialias: false, roundPixels: false };
    new engine.Game({ ...look, type: engine.WEBGL, audio: { noAudio: true }, scene: { preload, create } });
  });
  const { game } = scene;
  game.loop.stop();
  const parent = scene.add.container();
  return {
    canvas: game.canvas,
    draw(shot) {
      const sprite = scene.add.sprite(shot.x, shot.y, "art", sheet.regions[shot.frame].name);
      sprite.setRotation(shot.rotation).setScale(shot.scaleX, shot.scaleY).setFlip(shot.flipX, shot.flipY);
      if (shot.origin) sprite.setOrigin(shot.origin.x, shot.origin.y);
      const { x, y, rotation, scaleX, scaleY } = shot.parent;
      parent.removeAll(true).add(sprite).setPosition(x, y).setRotation(rotation).setScale(scaleX, scaleY);
      const placed = placePhaserSprite(sprite, sheet.frames[shot.frame]);
      game.step(0, 0);
      return placed;
    },
  };
}
