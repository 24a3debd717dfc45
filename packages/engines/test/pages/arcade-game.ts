// A Phaser game with a pool, a tile layer, Arcade bodies and a restart. The marked lines are all that collision adds.
import { createSpriteSpace, type SpriteSpace } from "hitmask/phaser"; // collision
import type Phaser from "phaser";

type Sprite = Phaser.Physics.Arcade.Sprite;

const rowOf = (tile: number) => [...Array(13).fill(-1), tile, -1, -1];

export const levelIn = (engine: typeof Phaser) =>
  class Level extends engine.Scene {
    log: string[] = [];
    hero!: Sprite;
    shots!: Phaser.Physics.Arcade.Group;
    foes!: Phaser.Physics.Arcade.Group;
    walls!: Phaser.Tilemaps.TilemapLayer;
    sprites!: SpriteSpace<Sprite>; // collision

    create() {
      this.log.push("start");
      const map = this.make.tilemap({ data: Array(16).fill(rowOf(0)), tileWidth: 16, tileHeight: 16 });
      this.walls = map.createLayer(0, map.addTilesetImage("tiles") ?? [], 0, 0) as Phaser.Tilemaps.TilemapLayer;
      this.hero = this.physics.add.sprite(30, 104, "flag");
      this.shots = this.physics.add.group({ defaultKey: "dot", maxSize: 2 });
      this.foes = this.physics.add.group();
      this.sprites = createSpriteSpace(); // collision
      this.sprites.add(this.hero); // collision
      this.sprites.add(this.shots, { continuous: true }); // collision
      for (const targets of [this.foes, this.walls]) this.sprites.add(targets, { layer: 2 }); // collision
    }

    spawn(x: number, y: number, speed: number) {
      this.foes.get(x, y, "dot").enableBody(true, x, y, true, true).setVelocityX(speed);
    }

    fire() {
      const { x, y } = this.hero;
      this.shots.get()?.enableBody(true, x, y, true, true).setVelocityX(1500);
    }

    override update() {
      this.sprites.step(); // collision
      for (const { self, other } of this.sprites.begun(1, 2)) this.hit(self, other); // collision
    }

    hit(self: Sprite, other: Sprite | null) {
      const isFoe = other !== null && this.foes.contains(other);
      this.log.push(`${self === this.hero ? "hero" : "shot"} ${isFoe ? "foe" : "wall"}`);
      if (self === this.hero) this.scene.restart();
      else for (const spent of isFoe ? [self, other] : [self]) spent.disableBody(true, true);
    }
  };
