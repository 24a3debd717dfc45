// Sprite spaces in the real engines, used as their games use them. `look` draws, and compares the space with the picture.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium, serve } from "../../../test/support/browser";
import "../../../test/support/seed";

let [server, browser, page] = [];
const errors = [];
beforeAll(async () => {
  [server, browser] = await Promise.all([serve(new URL("pages", import.meta.url)), launchChromium()]);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

/** Starts an engine for a group of tests. Returns `play(script, argument)`, which runs the script in the page, on an empty scene. */
function useEngine(start, ...args) {
  let playground: unknown;
  beforeAll(async () => {
    await page?.close();
    page = await browser.newPage();
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(server.url);
    await page.addScriptTag({ content: `const names = ${names}; const messageOf = ${messageOf};` });
    playground = await page.evaluateHandle(([start, args]) => hitmask[start](...args), [start, args]);
  });
  return async (script, argument = null) => {
    const result = await playground.evaluate(
      ({ play }, script) => play(script),
      await page.evaluateHandle(`(tools) => (${script})(tools, ${JSON.stringify(argument)})`),
    );
    expect(errors.splice(0)).toEqual([]);
    return result;
  };
}

const names = (loop) => Array.from(loop, ({ self, other }) => [self, other].map((one) => one.tag).join(" ")).join();
const messageOf = (act) => {
  try {
    act();
  } catch (error) {
    return error.message;
  }
};
const same = (count) => Array(count).fill("same");

describe("PixiJS 8", () => {
  const play = useEngine("startPixi");

  test("what is hidden or off the stage rests, and comes back with its options", async () => {
    const { looks, layer } = await play(({ engine: { Container, Sprite }, stage, sprites, flag, look }) => {
      const squad = stage.addChild(new Container({ x: 100, y: 20, rotation: 0.4 }));
      const [stays, lone, member] = [stage, stage, squad].map((parent, at) =>
        parent.addChild(new Sprite({ texture: flag, x: 10, y: 60 * at })),
      );
      for (const sprite of [stays, lone, member]) sprites.add(sprite, { layer: 4 });
      const looks = [
        () => Object.assign(lone, { visible: false }),
        () => Object.assign(lone, { visible: true, x: 200 }),
        () => Object.assign(squad, { visible: false }),
        () => Object.assign(squad, { visible: true }),
        () => stage.removeChild(squad),
        () => stage.addChild(squad),
        () => new Container().addChild(lone),
        () => stage.addChild(lone),
        () => squad.destroy(),
      ].map((change) => {
        sprites.step();
        change();
        return look();
      });
      return { looks, layer: sprites.pick(201, 61, 4) === lone };
    });
    expect([looks, layer]).toEqual([same(9), true]);
  });

  test("a container's sprites, later ones too, are one family, and a tiling sprite is its rectangle", async () => {
    const result = await play(
      ({ engine: { Container, Sprite, Text, Texture, TilingSprite }, stage, sprites, flag, look }) => {
        const tagged = (tag, sprite) => Object.assign(sprite, { tag });
        const hero = stage.addChild(new Container({ x: 60, y: 60, scale: 1.5 }));
        hero.addChild(tagged("body", new Sprite(flag)), new Text({ text: " " }));
        const floor = new TilingSprite({ texture: Texture.WHITE, x: 150, y: 70, width: 40.5, height: 30, anchor: 0.5 });
        sprites.add(hero);
        sprites.add(stage.addChild(tagged("floor", floor)), { layer: 2 });
        const sword = hero.addChild(new Container()).addChild(tagged("sword", new Sprite({ texture: flag, x: 20 })));
        const looks = [look()];
        sprites.step();
        const pairs = names(sprites.begun());
        Object.assign(floor, { width: 60, rotation: 1 });
        stage.addChild(sword).visible = false;
        return { looks: [...looks, look()], pairs, id: sprites.idOf(sword) };
      },
    );
    expect(result).toEqual({ looks: same(2), pairs: "floor sword", id: null });
  });

  test("with a mask, anything collides", async () => {
    const looks = await play(({ engine: { Container, Graphics, NineSliceSprite, Texture }, stage, sprites, look }) => {
      const box = () => new Graphics().rect(-10, -15, 20, 30).fill("red");
      const panel = new NineSliceSprite({ texture: Texture.WHITE, width: 20, height: 30 });
      return [box(), new Container({ children: [box()] }), panel].map((node, at) => {
        sprites.add(Object.assign(stage.addChild(node), { x: 50 + 60 * at, y: 90, rotation: at }), {
          mask: hitmask.boxMask(20, 30),
        });
        return look();
      });
    });
    expect(looks).toEqual(same(3));
  });

  test("a texture's updates and its rotate are followed", async () => {
    const looks = await play(({ engine: { Sprite, Texture }, stage, sprites, paint, look }) => {
      const canvas = paint("##./#../...", 16);
      const texture = new Texture({ source: Texture.from(canvas).source, dynamic: true });
      sprites.add(stage.addChild(new Sprite({ texture, x: 50, y: 50 })));
      sprites.step();
      paint("..#/###/#..", 16, canvas);
      texture.source.update();
      const repainted = look();
      return [repainted, ...[2, 12].map((rotate) => Object.assign(texture, { rotate }).update() ?? look())];
    });
    expect(looks).toEqual(same(3));
  });
});

describe.each([3, 4])("Phaser %d", (version) => {
  const play = useEngine("startPhaser", version);

  test("a group's members, later ones too, collide while they are active, hidden or not", async () => {
    const result = await play(({ scene, sprites, look }) => {
      const pool = scene.add.group({ defaultKey: "flag" });
      const first = pool.create(40, 40);
      sprites.add(pool, { layer: 4 });
      const second = pool.get(120, 40);
      const looks = [
        () => {},
        () => pool.killAndHide(first),
        () => pool.get(200, 200).setActive(true).setVisible(true),
        () => Object.assign(second, { active: false, visible: false }),
        () => Object.assign(second, { active: true, visible: true, y: 140 }),
        () => pool.remove(second, true),
      ].map((change) => {
        change();
        const seen = look();
        sprites.step();
        return seen;
      });
      first.setVisible(false);
      const hidden = [sprites.space.queryPoint(182, 186, { layers: 4 }).length, sprites.pick(182, 186)];
      pool.destroy();
      return { looks, hidden, left: sprites.space.ids() };
    });
    expect(result).toEqual({ looks: same(6), hidden: [1, null], left: [] });
  });

  test("a shot that is pooled and fired again between two steps has not flown back", async () => {
    const story = await play(({ scene, sprites }) => {
      const dot = (tag, x) => Object.assign(scene.add.image(x, 50, "dot"), { tag });
      const shot = dot("shot", 10);
      for (const [tag, x] of Object.entries({ near: 100, far: 150 })) sprites.add(dot(tag, x), { layer: 2 });
      sprites.add(shot, { continuous: true });
      return [() => shot.setActive(false), () => Object.assign(shot, { active: false })].flatMap((kill) => {
        const hits = [];
        for (const x of [200, 10]) {
          Object.assign(shot, { x, active: true });
          sprites.step();
          for (const { other } of sprites.begun(1, 2)) hits.push(kill() && other.tag);
        }
        return hits;
      });
    });
    expect(story).toEqual(["near", "near"]);
  });

  test("a container's sprites are one family, which rests with it", async () => {
    const result = await play(({ scene: { add }, sprites, look }) => {
      const flag = (tag, x, y) => Object.assign(add.image(x, y, "flag"), { tag });
      const hero = add.container(80, 80, [flag("body", 0, 0), add.text(0, 0, " ")]).setScale(-1.5, 1.5);
      sprites.add(hero);
      sprites.add(flag("foe", 20, 70), { layer: 2 });
      hero.add(flag("sword", 20, 0));
      const looks = [look()];
      sprites.step();
      const pairs = names(sprites.begun());
      hero.setActive(false).setVisible(false);
      return { looks: [...looks, look()], pairs };
    });
    expect(result).toEqual({ looks: same(2), pairs: "foe sword" });
  });

  test("a zone, a rectangle and a tile sprite are their rectangles, and anything else takes a mask", async () => {
    const looks = await play(({ scene: { add }, sprites, look }) => {
      const bar = add.rectangle(50, 50, 60.5, 20, 0xff0000).setRotation(0.5);
      const zone = add.zone(150, 50, 30, 40).setOrigin(0, 1);
      add.rectangle(150, 50, 30, 40, 0xff0000).setOrigin(0, 1);
      const belt = add.tileSprite(60, 150, 70, 12, "dot").setOrigin(0.2, 0).setFlipX(true);
      for (const node of [bar, zone, belt]) sprites.add(node);
      const box = () => add.graphics().fillStyle(0xff0000).fillRect(-10, -15, 20, 30);
      for (const node of [box().setPosition(150, 150), add.container(200, 200, box()).setRotation(1)])
        sprites.add(node, { mask: hitmask.boxMask(20, 30) });
      sprites.step();
      const before = look();
      bar.setSize(66, 30);
      return [before, look()];
    });
    expect(looks).toEqual(same(2));
  });

  test("what cannot be read is refused by what it is, whatever its type says", async () => {
    const refused = await play(({ engine, scene: { add, cache }, sprites }) => {
      const font = { image: "tiles", width: 16, height: 16, chars: "ABCD", charsPerRow: 4 };
      cache.bitmapFont.add("font", engine.GameObjects.RetroFont.Parse(add.scene, font));
      const nodes = {
        sprite: add.sprite(0, 0, "flag"),
        text: add.text(0, 0, "A"),
        bitmapText: add.bitmapText(0, 0, "font", "A"),
        mesh: add.mesh2d?.(0, 0, "flag", [], []) ?? add.mesh(0, 0, "flag"),
        nineSlice: add.nineslice(0, 0, "flag"),
        rope: add.rope(0, 0, "flag"),
        particles: add.particles(0, 0, "flag"),
        circle: add.circle(0, 0, 5),
      };
      return Object.keys(nodes).filter((name) => {
        nodes[name].type = name === "sprite" ? "Plane" : "Sprite";
        return /but must be a Sprite.*\{ mask \}/.test(messageOf(() => sprites.add(nodes[name])));
      });
    });
    expect(refused).toEqual(["text", "bitmapText", "mesh", "nineSlice", "rope", "particles", "circle"]);
  });

  test("a crop and a repainted canvas are followed", async () => {
    const looks = await play(({ scene: { add, textures, make }, sprites, paint, look }) => {
      const texture = textures.addCanvas("wall", paint("##./#../...", 16));
      const trimmed = textures.get("flag").add("trimmed", 0, 0, 0, 40, 32).setTrim(60, 50, 12, 6, 40, 32);
      textures.get("flag").firstFrame = "__BASE";
      const bars = [add.image(60, 60, "flag", "__BASE"), add.image(160, 60, "flag", trimmed.name).setScale(2)];
      for (const sprite of [...bars, add.image(60, 180, "wall")]) sprites.add(sprite);
      return [
        () => bars.map((bar) => bar.setCrop(5, 9, 25, 18)),
        () => bars.map((bar) => bar.setFlip(true, true)),
        () => bars.map((bar) => bar.setCrop()),
        () => paint("..#/###/#..", 16, texture.canvas) && texture.refresh(),
        () => texture.clear(0, 0, 20, 30),
        () => make.graphics().fillStyle(0xff0000).fillRect(1, 1, 5, 40).generateTexture("wall"),
      ].map((change) => {
        sprites.step();
        change();
        return look();
      });
    });
    expect(looks).toEqual(same(6));
  });

  test("in update, and in a process callback, an Arcade sprite is where it is about to be drawn", async () => {
    const result = await play(({ adapter, scene, sprites, tick }) => {
      const shot = scene.physics.add.image(10, 50, "flag").setVelocity(1500, 100).setAngularVelocity(300);
      const post = scene.physics.add.staticImage(120, 50, "flag");
      sprites.add(shot);
      const frames = [];
      let overlapped = false;
      scene.physics.add.overlap(shot, post, null, (a, b) => {
        overlapped = adapter.spritesOverlap(a, b);
      });
      const poseOf = ({ matrix }) =>
        Object.values(matrix)
          .map((value) => value.toFixed(6))
          .join();
      let stepped: string;
      scene.sys.sceneUpdate = () => {
        sprites.step();
        stepped = poseOf(sprites.space.placed(sprites.idOf(shot)));
      };
      // Frames in which the physics takes one step, none and two.
      for (const delta of [17, 17, 5, 12, 34, 17, 17]) {
        overlapped = false;
        tick(delta);
        frames.push([stepped === poseOf(adapter.placeSprite(shot)), overlapped, adapter.spritesOverlap(shot, post)]);
      }
      return { frames, x: shot.x };
    });
    expect(result.x).toBeCloseTo(185);
    expect(result.frames.map(([isWhereDrawn]) => isWhereDrawn)).not.toContain(false);
    expect(result.frames.map(([, called]) => called)).toEqual(result.frames.map(([, , drawn]) => drawn));
    expect(result.frames.filter(([, called]) => called)).not.toEqual([]);
  });

  test("a tile layer of each orientation is solid where it is drawn, through every kind of change", async () => {
    const looks = await play(({ adapter, scene, look }) =>
      ["orthogonal", "isometric", "staggered", "hexagonal"].flatMap((orientation, at) => {
        // On a hexagonal map, Phaser 4 takes the lowest flag for a turn of 60°, which puts edges through pixels' centres.
        const flips = (cell) => (cell & (orientation === "hexagonal" ? 6 : 7)) * 2 ** 29;
        const data = Array.from({ length: 36 }, (_, cell) => (cell % 5 === 0 ? 0 : 1 + (cell % 4) + flips(cell)));
        const tileset = {
          name: "tiles",
          firstgid: 1,
          image: "tiles.png",
          imagewidth: 64,
          imageheight: 16,
          margin: 0,
          spacing: 0,
        };
        const json = {
          ...{ orientation, width: 6, height: 6, tilewidth: 16, tileheight: 12 },
          ...{ staggeraxis: "y", staggerindex: "even", hexsidelength: 4 },
          tilesets: [{ ...tileset, tilewidth: 16, tileheight: 16, tileoffset: { x: 4, y: -6 } }],
          layers: [
            { type: "tilelayer", name: "Ground", x: 0, y: 0, width: 6, height: 6, data, opacity: 1, visible: true },
          ],
        };
        scene.cache.tilemap.add(orientation, { format: 1, data: json });
        const map = scene.make.tilemap({ key: orientation });
        const layer = map.createLayer("Ground", map.addTilesetImage("tiles"), 100, 30).setSkipCull();
        const sprites = adapter.createSpriteSpace();
        sprites.add(layer);
        const changes = [
          () => [map.removeTileAt(1, 1), layer.removeTileAt(3, 2), layer.putTileAt(2, 5, 0), map.putTileAt(4, 2, 1)],
          () => layer.fill(3, 0, 3, 3, 2),
          () => [Object.assign(layer.getTileAt(4, 4), { index: 2, flipY: true }), sprites.step()],
          () => [layer.setScale(2, 1).setRotation(1), sprites.step()],
        ];
        const looks = changes.slice(0, at === 0 ? 4 : 1).map((change) => {
          sprites.step();
          change();
          return look(sprites.space);
        });
        map.destroy();
        return looks;
      }),
    );
    expect(looks).toEqual(same(7));
  });

  test("a layer of overlapping tiles that is changed at random equals one that is painted afresh", async () => {
    const change = fc.record({ kind: fc.nat(7), x: fc.nat(7), y: fc.nat(7), index: fc.nat(3) });
    const script = ({ adapter, scene }, changes) => {
      const map = scene.make.tilemap({ width: 8, height: 8, tileWidth: 6, tileHeight: 10 });
      const layer = map.createBlankLayer("Ground", map.addTilesetImage("tiles", "tiles", 16, 16), 0, 0, 8, 8, 6, 10);
      const spaceOf = () => {
        const sprites = adapter.createSpriteSpace();
        sprites.add(layer);
        return sprites;
      };
      const kept = spaceOf();
      return changes.map(({ kind, x, y, index }) => {
        const tile = layer.getTileAt(x, y) ?? {};
        if (kind < 3) map.putTileAt(index, x, y);
        else if (kind === 3) layer.removeTileAt(x, y, index < 2);
        else if (kind === 4) layer.replaceByIndex(index, 3 - index, x, y, 3, 3);
        else if (kind === 5) Object.assign(tile, { rotation: (index * Math.PI) / 4, flipX: x > 3 });
        else Object.assign(tile, kind === 6 ? { pixelY: 20 * (y - 2) } : { visible: index > 1 });
        if (kind > 4) kept.step();
        const [one, other] = [kept, spaceOf()].map((sprites) => sprites.space.placed(sprites.idOf(layer)));
        return [one, other].map(({ mask }) => hitmask.countPixels(mask) - hitmask.overlapArea(one, other));
      });
    };
    expect(await play(script, fc.sample(fc.noBias(change), 100))).toEqual(Array(100).fill([0, 0]));
  });

  test.runIf(version === 4)("animated tiles are followed, on a layer of the GPU's too", async () => {
    const looks = await play(({ adapter, scene, tick, look }) =>
      [false, true].flatMap((isGpu) => {
        const map = scene.make.tilemap({
          data: [
            [0, 1, -1],
            [1, 3, 2],
          ],
          tileWidth: 16,
          tileHeight: 16,
        });
        const tileset = map.addTilesetImage("tiles");
        const animation = [1, 2].map((tileid, at) => ({ tileid, duration: 100, startTime: 100 * at }));
        tileset.tileData[1] = { animation, animationDuration: 200 };
        const sprites = adapter.createSpriteSpace();
        sprites.add(map.createLayer(0, tileset, 20, 30, isGpu).setScale(2));
        const looks = [50, 100].map((delta) => {
          tick(delta);
          sprites.step();
          return look(sprites.space);
        });
        map.destroy();
        return looks;
      }),
    );
    expect(looks).toEqual(same(4));
  });

  test("once any tile is set to collide only those count, and a long layer is one thing to walk on", async () => {
    const result = await play(({ scene, sprites }) => {
      const map = scene.make.tilemap({ data: [Array(600).fill(1), Array(600).fill(0)], tileWidth: 16, tileHeight: 16 });
      const layer = Object.assign(map.createLayer(0, map.addTilesetImage("tiles"), 0, 0), { tag: "layer" });
      sprites.add(layer, { layer: 2 });
      const solid = () => [2, 18].map((y) => sprites.pick(8194, y) === layer).join();
      const story = [solid(), layer.setCollision(0) && solid()];
      const hero = Object.assign(scene.add.image(8180, 26, "dot"), { tag: "hero" });
      sprites.add(hero);
      const events = [8180, 8192, 8200, 9700].map((x) => {
        hero.x = x;
        sprites.step();
        return [sprites.begun(1), sprites.colliding(1), sprites.ended(1)].map(names).join("|");
      });
      layer.getTileAt(512, 1).setCollision(false);
      return { story: [...story, solid()], events };
    });
    expect(result).toEqual({
      story: ["true,true", "false,true", "false,false"],
      events: ["hero layer|hero layer|", "|hero layer|", "|hero layer|", "||hero layer"],
    });
  });

  test("pick goes by depth, and by the order in a container", async () => {
    const picks = await play(({ scene: { add }, sprites }) => {
      const [a, b, c] = ["a", "b", "c"].map((tag) => Object.assign(add.image(9, 9, "dot"), { tag }));
      const box = add.container(0, 0, [b, c]);
      for (const node of [add.zone(9, 9, 4, 4), box, a]) sprites.add(node);
      return [() => {}, () => box.sendToBack(c), () => a.setDepth(1)].map((change) => {
        change();
        return sprites.pick(9, 9).tag;
      });
    });
    expect(picks).toEqual(["c", "b", "a"]);
  });

  test("a game with a pool, a tile layer, Arcade bodies and a restart takes eight lines at most", async () => {
    const lines = readFileSync(new URL("pages/arcade-game.ts", import.meta.url), "utf8").split(/\r?\n/);
    const added = lines.filter((line) => line.endsWith("// collision"));
    expect(added.length).toBeLessThanOrEqual(8);
    expect(lines.filter((line) => /hitmask|sprites/.test(line))).toEqual(added);
    const log = await play(({ Level, game, tick }) => {
      const level = game.scene.add("level", Level, true);
      const wait = (frames) => Array.from({ length: frames }, () => tick());
      for (let life = 0; life < 2; life++) {
        for (const x of [60, 113, 150]) level.spawn(x, 104, 0);
        for (let shot = 0; shot < 5; shot++) {
          if (shot === 4) level.walls.removeTileAt(13, 6);
          level.fire();
          wait(12);
        }
        level.spawn(70, 90, -300);
        wait(12);
      }
      return level.log;
    });
    const life = ["start", "shot foe", "shot foe", "shot foe", "shot wall", "hero foe"];
    expect(log).toEqual([...life, ...life, "start"]);
  });
});
