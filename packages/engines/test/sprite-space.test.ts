// The sprite space, with PixiJS's own sprites. Their textures are bytes, so no browser is needed.
import fc from "fast-check";
import {
  bounds,
  boxMask,
  fillRect,
  maskFromText,
  maskToImage,
  maskToText,
  overlaps,
  place,
  toWorld,
} from "hitmask/core";
import { createSpriteSpace, maskOf, placeSprite, spritesOverlap } from "hitmask/pixi";
import { BufferImageSource, Container, Graphics, Rectangle, Sprite, Texture } from "pixi.js";
import { describe, expect, test, vi } from "vitest";

// PixiJS asks for the browser's name as it loads, and Node 20 has none.
vi.hoisted(() => vi.stubGlobal("navigator", { userAgent: "" }));

function textureOf(picture, { resolution = 1, ...more } = {}) {
  const { width, height, data } = maskToImage(maskFromText(picture.split("/")));
  const size = { width: width / resolution, height: height / resolution, resolution };
  return new Texture({ source: new BufferImageSource({ resource: data, ...size }), ...more });
}

const spriteOf = (picture, options = {}) => new Sprite({ texture: textureOf(picture), ...options });
const pictureOf = (mask) => maskToText(mask).replaceAll("\n", "/");
const names = (loop) => Array.from(loop, ({ self, other }) => `${self.label} ${other?.label ?? "scenery"}`);
const sortedNames = (loop) =>
  names(loop)
    .map((pair) => pair.split(" ").sort().join(" "))
    .sort();
const placedIn = (sprites, sprite) => sprites.space.placed(sprites.idOf(sprite));
const piece = (x, y, width, height) => ({ mask: boxMask(width, height, { originX: 0, originY: 0 }), x, y });

describe("masks", () => {
  test("a trimmed frame has its whole size, and grows where the engine draws beyond that", () => {
    const trimmedAt = (x) => textureOf("##/#.", { orig: new Rectangle(0, 0, 4, 3), trim: new Rectangle(x, 1, 2, 2) });
    const sprites = [1, 3, -1].map((x) => new Sprite(trimmedAt(x)));
    expect(sprites.map((sprite) => pictureOf(maskOf(sprite)))).toEqual([
      "..../.##./.#..",
      "...../...##/...#.",
      "...../##.../#....",
    ]);
    expect(sprites.map((sprite) => bounds(placeSprite(sprite)).x)).toEqual([1, 3, -1]);
  });

  test("sprites that show one frame share one mask, so a hole in it lets things through", () => {
    const wall = spriteOf("###");
    const dot = spriteOf("#", { x: 1 });
    expect(maskOf(new Sprite(wall.texture), { alphaThreshold: 0 })).toBe(maskOf(wall));
    expect(spritesOverlap(wall, dot)).toBe(true);
    fillRect(maskOf(wall), { x: 1, y: 0, width: 1, height: 1 }, false);
    expect(spritesOverlap(wall, dot)).toBe(false);
  });

  test("other options give another mask", () => {
    const sprite = spriteOf("##");
    sprite.texture.source.resource[3] = 100;
    expect([maskOf(sprite), maskOf(sprite, { alphaThreshold: 127 })].map(pictureOf)).toEqual(["##", ".#"]);
  });

  test("a texture that is pointed at another part of its image is cut again", () => {
    const sprite = new Sprite(textureOf("..../#..#", { frame: new Rectangle(0, 1, 2, 1) }));
    expect(pictureOf(maskOf(sprite))).toBe("#.");
    sprite.texture.frame.x = 2;
    expect(pictureOf(maskOf(sprite))).toBe(".#");
  });

  test("a frame with no pixels collides with nothing", () => {
    const nothing = new Sprite(textureOf("#", { frame: new Rectangle(0, 0, 0, 0) }));
    expect(spritesOverlap(nothing, new Sprite(Texture.WHITE))).toBe(false);
    expect(spritesOverlap(spriteOf("#"), new Sprite(Texture.WHITE))).toBe(true);
  });

  test("a mask of the game's own takes the frame's place, anchor and all, until it is null", () => {
    const sprites = createSpriteSpace();
    const hero = spriteOf("######/######", { x: 10, y: 20, anchor: { x: 0.5, y: 1 } });
    sprites.add(hero, { mask: boxMask(2, 4) });
    hero.texture = textureOf("####");
    sprites.add(hero, { layer: 2 });
    sprites.step();
    expect(bounds(placedIn(sprites, hero))).toEqual({ x: 9, y: 16, width: 2, height: 4 });
    sprites.add(hero, { mask: null });
    expect(bounds(placedIn(sprites, hero))).toEqual({ x: 8, y: 19, width: 4, height: 1 });
  });

  test("a sprite's own mask, given as its shape, stays on the picture", () => {
    const layout = { resolution: 2, orig: new Rectangle(0, 0, 2, 1), trim: new Rectangle(1.5, 0, 1, 1) };
    const sprite = new Sprite({ texture: textureOf("##/#.", layout), anchor: 0.5, rotation: 1 });
    const sprites = createSpriteSpace();
    sprites.add(sprite, { mask: maskOf(sprite) });
    expect(placedIn(sprites, sprite).matrix).toEqual(placeSprite(sprite).matrix);
  });
});

describe("events", () => {
  test("layers choose the pairs and their order, and scenery is never self", () => {
    const sprites = createSpriteSpace();
    const ground = [piece(0, 0, 1, 1), piece(0, 0, 1, 1)];
    sprites.addScenery(ground, { layer: 4 });
    sprites.add(spriteOf("#", { label: "coin", x: 1 }), { layer: 2 });
    sprites.add(spriteOf("##", { label: "hero" }));
    sprites.step();
    expect(names(sprites.begun())).toEqual(["hero scenery", "hero scenery", "coin hero"]);
    expect(names(sprites.begun(1, 2))).toEqual(["hero coin"]);
    expect(names(sprites.begun(4))).toEqual([]);
    sprites.removeScenery(ground.slice(1));
    sprites.step();
    expect([sprites.ended(1, 4), sprites.colliding(1, 4)].map(names)).toEqual([["hero scenery"], ["hero scenery"]]);
  });

  test("a fast shot that is destroyed by its first hit has no second", () => {
    const sprites = createSpriteSpace();
    const shot = spriteOf("#", { label: "shot" });
    for (const x of [20, 10]) sprites.add(spriteOf("#", { label: `rock at ${x}`, x }), { layer: 2 });
    sprites.add(shot, { continuous: true });
    sprites.step();
    shot.x = 30;
    sprites.step();
    const hit = [];
    for (const { self, other } of sprites.begun(1, 2)) {
      hit.push(other.label);
      self.destroy();
    }
    expect(hit).toEqual(["rock at 10"]);
  });

  test("a continuous sprite that only turns round has not travelled", () => {
    const sprites = createSpriteSpace();
    const sprite = spriteOf("........#");
    sprites.addScenery([piece(-3, 0, 1, 1)]);
    sprites.add(sprite, { continuous: true });
    sprites.step();
    sprite.scale.x = -1;
    sprites.step();
    expect(names(sprites.begun())).toEqual([]);
    expect(placedIn(sprites, sprite)).toMatchObject({ x: 0, y: 0 });
  });

  test("a sprite whose listeners were cleared still leaves when destroyed, and one that is removed keeps none", () => {
    const sprites = createSpriteSpace();
    const [cleared, removed] = [spriteOf("#"), spriteOf("#")];
    for (const sprite of [cleared, removed, removed]) sprites.add(sprite);
    sprites.remove(removed);
    cleared.removeAllListeners().destroy();
    sprites.step();
    expect([sprites.space.stats.colliders, removed.listenerCount("destroyed")]).toEqual([0, 0]);
  });

  test("through thousands of frames of churn, they equal a test of every pair, and ids stay small", () => {
    const textures = ["##./.##", "#/#/#", "#..#/####"].map((picture) => textureOf(picture));
    const action = fc.record({ kind: fc.nat(5), who: fc.nat(7), x: fc.nat(6), y: fc.nat(4) });
    const frames = fc.array(fc.array(action, { maxLength: 5 }), { minLength: 100, maxLength: 100 });
    const play = (frames) => {
      const sprites = createSpriteSpace();
      const cast = new Map();
      let [born, before] = [0, []];
      for (const actions of frames) {
        for (const { kind, who, x, y } of actions) {
          const sprite = cast.get(who);
          if (!sprite) {
            cast.set(who, new Sprite({ texture: textures[0], x, y, label: `s${born++}` }));
            sprites.add(cast.get(who));
          } else if (kind < 2) {
            cast.delete(who);
            if (kind === 0) sprite.destroy();
            else sprites.remove(sprite);
          } else Object.assign(sprite, { x, y, rotation: kind - 2, texture: textures[x % 3] });
        }
        sprites.step();
        const all = [...cast.values()];
        const pairs = all.flatMap((self, at) => all.slice(at + 1).map((other) => ({ self, other })));
        const now = sortedNames(pairs.filter(({ self, other }) => overlaps(placeSprite(self), placeSprite(other))));
        expect([sprites.colliding(), sprites.begun(), sprites.ended()].map(sortedNames)).toEqual([
          now,
          now.filter((pair) => !before.includes(pair)),
          before.filter((pair) => !now.includes(pair)),
        ]);
        expect(
          all.every((sprite) => sprites.idOf(sprite) < 20 && sprites.spriteOf(sprites.idOf(sprite)) === sprite),
        ).toBe(true);
        before = now;
      }
    };
    fc.assert(fc.property(frames, play), { numRuns: 30 });
  });
});

describe("paths", () => {
  const range = (shot) => {
    const sprites = createSpriteSpace();
    sprites.add(spriteOf("#", { label: "post", x: 10 }), { layer: 2 });
    sprites.step();
    sprites.add(shot, { continuous: true });
    const hits = () => {
      sprites.step();
      return Array.from(sprites.begun(1, 2), ({ fraction }) => fraction);
    };
    return { sprites, hits };
  };

  test.each([
    ["where it is added", 4, [expect.closeTo(0.25)]],
    ["nowhere, if that is (0, 0)", 0, []],
  ])("a shot's path starts %s, whoever asks in between", (_, x, fractions) => {
    const shot = spriteOf("#", { x });
    const { sprites, hits } = range(shot);
    new Container().addChild(shot);
    shot.x = 6;
    expect(sprites.pick(6.5, 0.5)).toBe(shot);
    shot.x = 24;
    expect(hits()).toEqual(fractions);
  });

  test("a shot starts where it is put into an added container, but a new family at (0, 0) has no path", () => {
    const shots = new Container();
    const { sprites, hits } = range(shots);
    hits();
    const knight = new Container({ children: [spriteOf("#", { x: 2 })] });
    sprites.add(knight, { continuous: true });
    knight.x = 50;
    shots.addChild(spriteOf("#", { x: 4 })).x = 24;
    expect(hits()).toEqual([expect.closeTo(0.25)]);
  });

  test.each([
    ["a teleport", (shot, sprites) => sprites.teleport(shot)],
    ["a moment of hiding", (shot) => Object.assign(Object.assign(shot, { visible: false }), { visible: true })],
    ["a moment off the stage", (shot, _, world) => world.addChild(world.removeChild(shot))],
    ["another container", (shot, _, world) => world.addChild(new Container()).addChild(shot)],
    ["a container's mirroring", (_, __, world) => world.scale.set(-1, 1)],
  ])("%s is a jump", (_, jump) => {
    const world = new Container();
    const shot = world.addChild(spriteOf("#", { x: -30 }));
    const { sprites, hits } = range(shot);
    hits();
    jump(shot, sprites, world);
    shot.x = 30 * world.scale.x;
    expect(hits()).toEqual([]);
    shot.x = -shot.x;
    expect(hits()).toHaveLength(1);
  });
});

describe("questions", () => {
  test("pick gives the sprite that is drawn last, and contact the way out", () => {
    const sprites = createSpriteSpace();
    const world = new Container();
    const [low, high, holed] = ["##/##", "##/##", ".#/##"].map((picture) => spriteOf(picture));
    world.addChild(new Container({ children: [low, high] }), holed);
    for (const sprite of [holed, high, low]) sprites.add(sprite, { layer: sprite === low ? 2 : 1 });
    expect([sprites.pick(1.5, 0.5), sprites.pick(0.5, 0.5), sprites.pick(0.5, 0.5, 2)].map(({ uid }) => uid)).toEqual(
      [holed, high, low].map(({ uid }) => uid),
    );
    low.zIndex = 1;
    expect(sprites.pick(0.5, 0.5)).toBe(low);
    expect(sprites.pick(5, 5)).toBe(null);
    high.x = 1.5;
    sprites.step();
    expect(sprites.contact(high, low)).toMatchObject({ normalX: 1, normalY: 0, depth: expect.closeTo(0.5, 1) });
    expect(sprites.contact(high, spriteOf("#"))).toBe(null);
  });

  test("a container with a mask walks, and takes along a sword that neither blocks nor hits it", () => {
    const sprites = createSpriteSpace();
    const knight = new Container({ x: 5, y: 5, label: "knight" });
    sprites.add(knight.addChild(spriteOf("######", { label: "sword" })));
    sprites.add(knight, { mask: boxMask(4, 4) });
    sprites.addScenery([piece(100, 0, 50, 10)]);
    sprites.step();
    sprites.move(knight, { dx: 200, dy: 0 });
    expect(knight.x).toBeCloseTo(98, 1);
    expect(
      sprites.space
        .queryPoint(99, 5.5)
        .map(sprites.spriteOf)
        .map(({ label }) => label)
        .sort(),
    ).toEqual(["knight", "sword"]);
    expect(sprites.space.queryPoint(99, 5.5, { ignore: sprites.idOf(knight) })).toEqual([]);
    sprites.step();
    expect(names(sprites.begun())).toEqual(["sword scenery"]);
  });

  test("a hero who blinks walks on, and a sprite that a where destroys leaves after the question", () => {
    const sprites = createSpriteSpace();
    const [hero, wall] = [spriteOf("##/##"), spriteOf("#/#", { x: 30 })];
    for (const sprite of [hero, wall]) sprites.add(sprite);
    for (let frame = 0; frame < 20; frame++) {
      hero.visible = frame % 2 === 1;
      sprites.move(hero, { dx: 2, dy: 0 });
      sprites.step();
    }
    expect(hero.x).toBeCloseTo(28, 1);
    sprites.space.queryPoint(30.5, 0.5, { where: () => wall.destroy() });
    expect(sprites.space.ids()).toEqual([sprites.idOf(hero)]);
  });

  test("in a game played at random, they and the events equal a test of every sprite, and asking changes no event", () => {
    const textures = ["##./.##", "#/#/#", "#..#/####"].map((picture) => textureOf(picture));
    const action = fc.record({ kind: fc.nat(13), who: fc.nat(9), box: fc.nat(2), x: fc.nat(8), y: fc.nat(5) });
    const frames = fc.array(fc.array(action, { maxLength: 6, size: "max" }), { minLength: 60, maxLength: 60 });

    function play(frames, asks) {
      const sprites = createSpriteSpace();
      const stage = new Container();
      const boxes = [0, 1, 2].map(() => stage.addChild(new Container()));
      boxes[1].addChild(boxes[2]);
      const [cast, added, story] = [[], new Set(), []];
      const familyOf = (node) =>
        node && (familyOf(node.parent) ?? (boxes.includes(node) && added.has(node) ? node : null));
      const isShown = (node) => node === stage || (node.visible && node.parent !== null && isShown(node.parent));
      const live = () => cast.filter((sprite) => sprite && isShown(sprite));
      const toggle = (node) => {
        if (added.delete(node)) sprites.remove(node);
        else sprites.add(added.add(node) && node, { continuous: !asks.isChecked });
      };
      for (const [frame, actions] of frames.entries()) {
        for (const { kind, who, box, x, y } of actions) {
          const sprite = cast[who];
          if (!sprite) {
            cast[who] = boxes[box].addChild(new Sprite({ texture: textures[0], label: `${who}.${frame}` }));
            toggle(cast[who]);
            cast[who].position.set(x + 40 * (y % 2), y);
          } else if (kind === 0) cast[who] = void sprite.destroy();
          else if (kind === 1) sprite.visible = !sprite.visible;
          else if (kind === 2) sprite.removeFromParent();
          else if (kind <= 4) boxes[box].addChild(sprite);
          else if (kind === 5) boxes[box].visible = x > 1;
          else if (kind === 6) toggle(boxes[box % 2]);
          else if (kind === 7) boxes[box].position.set(x / 4, y / 4);
          else if (kind === 8) sprites.teleport(Object.assign(sprite, { x: x + 40 * (y % 2) }));
          else Object.assign(sprite, { x: x + (sprite.x < 40 ? 0 : 40), y, rotation: kind, texture: textures[x % 3] });
          if (!asks.isAsked) continue;
          const area = place(boxMask(5, 4), { x: x + 40 * (who % 2), y });
          const found = sprites.space.queryMask(area).map((id) => sprites.spriteOf(id).label);
          const expected = live().filter((each) => overlaps(placeSprite(each), area));
          expect(found.sort()).toEqual(expected.map(({ label }) => label).sort());
        }
        sprites.step();
        story.push([sprites.begun(), sprites.colliding(), sprites.ended()].map(names));
        if (!asks.isChecked) continue;
        const pairs = live().flatMap((self, at, all) => all.slice(at + 1).map((other) => ({ self, other })));
        const areKin = ({ self, other }) => familyOf(self) !== null && familyOf(self) === familyOf(other);
        const touching = pairs.filter((pair) => !areKin(pair) && spritesOverlap(pair.self, pair.other));
        expect(sortedNames(sprites.colliding())).toEqual(sortedNames(touching));
      }
      return story;
    }
    fc.assert(
      fc.property(frames, (frames) => {
        play(frames, { isAsked: true, isChecked: true });
        expect(play(frames, { isAsked: true })).toEqual(play(frames, {}));
      }),
      { numRuns: 10 },
    );
  });
});

describe("moving", () => {
  test("a walker in a turned container, under a camera that scrolls and zooms, keeps to the floor up to the wall", () => {
    const world = new Container();
    const sprites = createSpriteSpace({ root: world });
    const squad = world.addChild(new Container({ x: 5, y: 5, rotation: 0.7, scale: 2 }));
    const hero = squad.addChild(spriteOf("##/##", { rotation: -0.7 }));
    sprites.addScenery([piece(0, 20, 500, 5), piece(400, 0, 5, 20)]);
    sprites.add(hero);
    for (let frame = 0; frame < 2000; frame++) {
      world.position.set(-frame, frame % 7);
      world.scale.set(1 + (frame % 3));
      sprites.step();
      const { grounded } = sprites.move(hero, { dx: 0.3, dy: 2 });
      expect([grounded, names(sprites.colliding())]).toEqual([frame >= 5, []]);
    }
    const feet = world.toLocal({ x: 2, y: 2 }, hero);
    expect([feet.x, feet.y]).toEqual([expect.closeTo(400, 1), expect.closeTo(20, 1)]);
  });

  test("a continuous hero rides a platform that the game moves, and never touches it", () => {
    const sprites = createSpriteSpace();
    const world = new Container({ x: 0.1, y: 0.7, scale: 3 });
    const hero = world.addChild(spriteOf("##/##/##/##", { x: 9, y: -4.5, label: "hero" }));
    const platform = world.addChild(new Sprite({ texture: Texture.WHITE, width: 20, height: 3, label: "platform" }));
    sprites.add(platform);
    sprites.add(hero, { continuous: true });
    sprites.move(hero, { dx: 0, dy: 3 });
    for (let frame = 1; frame <= 500; frame++) {
      platform.position.set(0.37 * frame, 10 * Math.sin(frame / 20));
      const { grounded } = sprites.move(hero, { dx: 0, dy: 1 }, { carry: true });
      sprites.step();
      expect([grounded, names(sprites.colliding())]).toEqual([true, []]);
    }
    expect([hero.x - platform.x, hero.y - platform.y]).toEqual([expect.closeTo(9, 1), expect.closeTo(-4, 1)]);
  });

  test("a sprite outside the root is placed where it is drawn", () => {
    const stage = new Container({ scale: 3 });
    const world = stage.addChild(new Container({ x: -40, y: 9, scale: 2, rotation: 1 }));
    const cursor = stage.addChild(spriteOf("#", { x: 7, y: 8 }));
    const sprites = createSpriteSpace({ root: world });
    sprites.add(cursor);
    const { x, y } = world.toLocal({ x: 1, y: 1 }, cursor);
    expect(toWorld(placedIn(sprites, cursor), { x: 1, y: 1 })).toEqual({ x: expect.closeTo(x), y: expect.closeTo(y) });
  });

  test("a door that is destroyed stops blocking at once", () => {
    const sprites = createSpriteSpace();
    const [hero, door] = [spriteOf("#/#/#/#"), spriteOf("#/#/#/#", { x: 5 })];
    for (const sprite of [hero, door]) sprites.add(sprite);
    sprites.move(hero, { dx: 9, dy: 0 });
    expect(hero.x).toBeCloseTo(4, 1);
    door.destroy();
    sprites.move(hero, { dx: 9, dy: 0 });
    expect(hero.x).toBeCloseTo(13, 1);
  });
});

describe("separating", () => {
  const block = (options) => spriteOf(Array(8).fill("########").join("/"), options);

  test("the lighter gives way, a family goes as one in its parent's units, and the resting take no part", () => {
    const sprites = createSpriteSpace();
    const knight = new Container({ x: 53, y: 5, children: [block({ scale: 0.5, label: "knight" })] });
    new Container({ scale: 2, children: [knight] });
    const [rock, ghost] = [block({ x: 100, y: 10, label: "rock" }), block({ x: 110, y: 10 })];
    sprites.add(rock, { weight: Number.POSITIVE_INFINITY });
    for (const node of [knight, ghost]) sprites.add(node);
    ghost.visible = false;
    const { count, a, b } = sprites.separate({ layers: 1 });
    expect([count, a[0], b[0]]).toEqual([1, sprites.idOf(rock), sprites.idOf(knight.children[0])]);
    sprites.step();
    expect(names(sprites.blocked())).toEqual(["rock knight"]);
    for (let frame = 0; frame < 30; frame++) sprites.separate({ layers: 1 });
    expect([rock.x, ghost.x, knight.children[0].x]).toEqual([100, 110, 0]);
    expect([knight.x, knight.y].map(Math.round)).toEqual([54, 5]);
  });

  test("a fast crowd is stopped by thin scenery, and lines up", () => {
    const sprites = createSpriteSpace();
    sprites.addScenery([piece(200, 0, 1, 100), piece(0, 39, 200, 1), piece(0, 48.1, 200, 1)], { layer: 2 });
    const crowd = [10, 30, 50, 70].map((x) => block({ x, y: 40.05 }));
    for (const sprite of crowd) sprites.add(sprite);
    for (let frame = 0; frame < 60; frame++) {
      for (const sprite of crowd) sprite.x += 30;
      sprites.separate({ layers: 1 });
      sprites.step();
    }
    expect(crowd.map(({ x }) => Math.round(x / 2) * 2)).toEqual([168, 176, 184, 192]);
  });
});

describe("bad input", () => {
  test("is refused with its cause, and changes nothing", () => {
    const sprites = createSpriteSpace();
    const [hero, stranger, dead] = [spriteOf("#"), spriteOf("#"), spriteOf("#")];
    const squashed = new Container({ scale: 0 }).addChild(spriteOf("#", { x: 3 }));
    dead.destroy();
    for (const sprite of [hero, squashed]) sprites.add(sprite);
    const bytesOf = (format, count) =>
      new Texture({ source: new BufferImageSource({ resource: new Uint8Array(count), width: 1, height: 1, format }) });
    const refusals = [
      [() => createSpriteSpace({ alphaThreshold: 300 }), /alphaThreshold is 300/],
      [() => createSpriteSpace({ root: "world" }), /root must be a Container/],
      [() => sprites.add(undefined), /sprite is undefined, but must be a Sprite/],
      [() => sprites.add(new Graphics()), /Graphics\), but must be a Sprite.*\{ mask \}/],
      [() => sprites.add(new Container({ children: [new Graphics()] })), /Container\), but must be.*\{ mask \}/],
      [() => sprites.add(new Sprite(bytesOf("r8unorm", 4))), /pixel format r8unorm/],
      [() => sprites.add(new Sprite(bytesOf("rgba8unorm", 3))), /four bytes for each pixel/],
      [() => createSpriteSpace({ onInvalid: "log" }), /onInvalid is log/],
      [() => sprites.space.queryPoint(0.5, 0.5, { where: () => sprites.step() }), /inside a where callback/],
      [() => sprites.add(stranger, { weight: 0 }), /weight is 0/],
      [() => sprites.separate(), /layers is/],
      [() => sprites.separate({ layers: 1, weight: [] }), /add\(sprite, \{ weight/],
      [() => sprites.add(dead), /has been destroyed/],
      [() => sprites.add(stranger, { layer: "foes" }), /layer is "foes"/],
      [() => sprites.add(stranger, { mask: "box" }), /mask is "box"/],
      [() => sprites.addScenery(Promise.resolve([])), /await it first/],
      [() => sprites.addScenery([piece(0, 0, 1, 1), piece(Number.NaN, 0, 1, 1)]), /x is NaN/],
      [() => sprites.begun(hero), /selfLayers is an object/],
      [() => sprites.move(stranger, { dx: 1, dy: 0 }), /add\(sprite\) first/],
      [() => sprites.move(squashed, { dx: 1, dy: 0 }), /scale of 0/],
      [() => sprites.move(hero, { x: 1, y: 0 }), /motion\.dx is undefined/],
    ];
    for (const [act, message] of refusals) expect(act).toThrow(message);
    sprites.step();
    expect([sprites.space.stats.colliders, sprites.idOf(stranger), hero.x, squashed.x]).toEqual([2, null, 0, 3]);
  });

  test("a sprite at NaN or without a texture sits out, is reported once, and is seen as soon as it recovers", () => {
    const told = [];
    const sprites = createSpriteSpace({ onInvalid: (error, sprite) => told.push(`${sprite.label}: ${error.message}`) });
    const [a, b, lost, blank] = ["a", "b", "lost", "blank"].map((label) => spriteOf("#", { label }));
    for (const sprite of [a, b, lost, blank]) sprites.add(sprite);
    [lost.x, blank.texture] = [Number.NaN, Texture.EMPTY];
    for (let step = 0; step < 2; step++) sprites.step();
    expect(names(sprites.colliding())).toEqual(["a b"]);
    expect(told).toEqual([expect.stringMatching(/^lost: .*at \(NaN/), expect.stringMatching(/^blank: .*not loaded/)]);
    lost.x = 500;
    expect(sprites.pick(500.5, 0.5)).toBe(lost);
    sprites.step();
    lost.y = 1e12;
    sprites.step();
    expect(told).toHaveLength(3);
  });

  test("a step inside a loop over events is refused", () => {
    const sprites = createSpriteSpace();
    for (const sprite of [spriteOf("#"), spriteOf("#"), spriteOf("#")]) sprites.add(sprite);
    sprites.step();
    expect(() => Array.from(sprites.begun(), () => sprites.step())).toThrow(/Do that after the loop/);
  });
});

describe("moves", () => {
  test("a sprite that is pushed gets its x and y, in its parent's units", () => {
    const sprites = createSpriteSpace();
    const [hero, crate] = [spriteOf("#", { x: 1 }), spriteOf("#", { x: 2 })];
    new Container({ scale: 2 }).addChild(crate);
    sprites.add(hero);
    sprites.add(crate, { layer: 2 });
    expect(sprites.move(hero, { dx: 8, dy: 0 }, { push: 2 }).shoved).toEqual([sprites.idOf(crate)]);
    expect([hero.x, crate.x, crate.y]).toEqual([9, 5, 0]);
  });

  test("blocked tells who bumped into whom, and into scenery, until one is destroyed", () => {
    const sprites = createSpriteSpace();
    const [hero, foe] = [spriteOf("#", { label: "hero", x: 1 }), spriteOf("#/#/#", { label: "foe", x: 5, y: -2 })];
    sprites.addScenery([piece(0, 1, 20, 2)]);
    sprites.add(hero, { layer: 2 });
    sprites.add(foe, { layer: 4 });
    sprites.move(hero, { dx: 9, dy: 1 }, { maxSlope: 0 });
    sprites.step();
    expect(names(sprites.blocked(2))).toEqual(["hero scenery", "hero foe"]);
    expect([...sprites.blocked(4, 2)]).toMatchObject([{ self: foe, other: hero, normalX: 1, normalY: 0 }]);
    foe.destroy();
    expect(names(sprites.blocked())).toEqual(["hero scenery"]);
  });
});
