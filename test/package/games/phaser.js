// A Phaser game. Each line that ends in "pickups" or "walker" was added to it for that feature.
import { loadTileLayer } from "hitmask/assets"; // walker
import { createSpriteSpace } from "hitmask/phaser"; // pickups
import Phaser from "phaser";
import { COINS, input, START, show } from "./shell.js";

class Level extends Phaser.Scene {
  preload() {
    this.load.atlas("art", "art.png", "art.json").image("tiles", "tiles.png").tilemapTiledJSON("level", "level.tmj");
  }

  async create() {
    const tilemap = this.make.tilemap({ key: "level" });
    tilemap.createLayer("Ground", tilemap.addTilesetImage("tiles"));
    const frames = ["stand", "stride"].map((frame) => ({ key: "art", frame }));
    this.anims.create({ key: "run", frames, repeat: -1 });
    const coins = COINS.map(({ x, y }) => this.add.image(x, y, "art", "coin"));
    const hero = this.add.sprite(START.x, START.y, "art").play("run");
    this.cameras.main.setZoom(2).startFollow(hero);

    const sprites = createSpriteSpace(); // pickups
    for (const sprite of [hero, ...coins]) sprites.add(sprite, { layer: sprite === hero ? 1 : 2 }); // pickups
    const map = this.cache.tilemap.get("level").data; // walker
    const image = () => this.textures.get("tiles").getSourceImage(); // walker
    sprites.addScenery(await loadTileLayer({ map, layer: "Ground", image }), { layer: 4 }); // walker
    let fall = 0; // walker

    this.events.on("update", () => {
      const { grounded } = sprites.move(hero, { dx: 2 * input.x, dy: fall }, { layers: 4, snapDistance: 4 }); // walker
      fall = !grounded ? fall + 0.5 : input.jump ? -5 : 0.5; // walker
      sprites.step(); // pickups
      for (const { other } of sprites.begun(1, 2)) other.destroy(); // pickups
      show(hero, coins, (coin) => coin.active);
    });
  }
}

new Phaser.Game({ width: 320, height: 160, pixelArt: true, audio: { noAudio: true }, scene: Level });
