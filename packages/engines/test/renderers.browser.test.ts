// The adapters against the real renderers, each of which loads the atlas for itself.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { useBrowser } from "../../../test/support/browser";
import "../../../test/support/seed";
import { serverWith } from "../../assets/test/support/files";
import { FORMATS, pack } from "../../assets/test/support/packer";
import { pngOf } from "../../assets/test/support/pictures";

const open = useBrowser(new URL("pages", import.meta.url));

const ENGINES = ["PixiJS 8", "Phaser 3", "Phaser 4"];
const SHOTS = 120;
const PADDING = 3;

const enlarge = (rows) => rows.flatMap((row) => Array(4).fill(row.replace(/./g, "$&$&$&$&")));
const pad = (rows, by) => {
  const blank = Array(by).fill(".".repeat(rows[0].length + 2 * by));
  return [...blank, ...rows.map((row) => ".".repeat(by) + row + ".".repeat(by)), ...blank];
};

/** No turn or flip maps one of these onto itself, or onto the other. */
const FLAGS = [
  [".......", ".#####.", ".#..#..", ".###...", ".#.....", "......."],
  ["......", ".#..#.", ".####.", "...#..", "..##..", "......"],
].map(enlarge);
const FLAG_NAMES = Array.from({ length: 12 }, (_, at) => `flag-${at}`);

/** The last four flags are written as Aseprite writes inner padding. Their pixels reach the edge of the frame. */
async function serveArt({ turns = [0], scale = 1 } = {}) {
  const isPadded = (at) => at >= 8;
  const flags = FLAG_NAMES.map((name, at) => ({
    name,
    rows: isPadded(at) ? pad(enlarge(["#####", "#..#.", "###..", "#...."]), PADDING) : FLAGS[at % 2],
    trim: at < 2 || at === 8 ? [0, 0, 0, 0] : [2 * (at % 8), 9 - (at % 8), 3 * (at % 2), at % 5],
    turn: isPadded(at) ? 0 : turns[(at >> 1) % turns.length],
    pivot: at % 3 === 0 ? { x: 0.2, y: 0.9 } : undefined,
  }));
  const plain = (name, rows) => ({ name, rows: enlarge(rows), trim: [0, 0, 0, 0], turn: 0 });
  const boxer = [plain("guard", ["##..", "##.."]), plain("punch", ["####", "##.."]), plain("dot", ["#"])];
  // The gaps are clear, since a GPU samples a little beyond a frame's rectangle.
  const { page, frames } = pack([...flags, ...boxer], ".");
  const json = JSON.parse(FORMATS.hash.write(frames));
  for (const name of FLAG_NAMES.filter((_, at) => isPadded(at))) {
    for (const size of [json.frames[name].spriteSourceSize, json.frames[name].sourceSize]) {
      size.w -= 2 * PADDING;
      size.h -= 2 * PADDING;
    }
  }
  const files = { "sheet.json": { ...json, meta: { ...json.meta, scale } }, "sheet.png": pngOf(page) };
  return (await serverWith(files, { cors: true })).url;
}

const between = (min, max) => fc.noBias(fc.nat(9973)).map((step) => min + ((max - min) * step) / 9973);
const signed = (min, max) => fc.tuple(between(min, max), fc.constantFrom(1, -1)).map(([size, sign]) => size * sign);
const transform = (place, scale) => ({ x: place, y: place, rotation: between(-7, 7), scaleX: scale, scaleY: scale });
const shot = fc.record({
  ...transform(between(-10, 10), signed(0.8, 2)),
  parents: fc.tuple(
    fc.record(transform(between(120, 136), signed(0.8, 1.3))),
    fc.record(transform(between(-8, 8), signed(0.9, 1.1))),
  ),
  frame: fc.noBias(fc.constantFrom(...FLAG_NAMES)),
  flipX: fc.boolean(),
  flipY: fc.boolean(),
  origin: fc.option(fc.record({ x: between(0, 1), y: between(0, 1) }), { freq: 3 }),
});

const agreement = ({ covered, wrong }) => 1 - wrong / covered;
const worstAwayFromEdges = (tallies) => Math.min(...tallies.map(({ awayFromEdges }) => agreement(awayFromEdges)));

test.for([
  ["Canvas 2D", 1, { turns: [0, 90] }],
  ["PixiJS 8", 1, { turns: [0, 90] }],
  ["PixiJS 8", 2, { turns: [0, 90] }],
  ["Phaser 3", 2, {}],
  ["Phaser 4", 2, {}],
])("%s draws each sprite of a sheet at scale %d on its collider", async ([renderer, scale, art], { annotate }) => {
  const url = await serveArt({ ...art, scale });
  const page = await open();
  const shots = fc.sample(shot, SHOTS);
  const tallies = await page.evaluate((args) => hitmask.compareWithRenderer(...args), [renderer, url, shots]);

  const sum = (key) => tallies.reduce((total, { all }) => total + all[key], 0);
  const overall = agreement({ covered: sum("covered"), wrong: sum("wrong") });
  await annotate(`worst sprite away from edges ${worstAwayFromEdges(tallies)}; all pixels of all sprites ${overall}`);
  expect(worstAwayFromEdges(tallies)).toBeGreaterThanOrEqual(0.99);
  expect(overall).toBeGreaterThan(0.98);
});

/** Runs `play(stage, argument)` in the page. */
async function inEngine(engine, play, argument, art = {}) {
  const url = await serveArt(art);
  const page = await open();
  const stage = await page.evaluateHandle((args) => hitmask.openEngine(...args), [engine, url]);
  await page.evaluate(() => {
    globalThis.messageOf = (act) => {
      try {
        act();
      } catch (error) {
        return error.message;
      }
    };
  });
  return stage.evaluate(play, argument);
}

describe.each(ENGINES)("%s", (engine) => {
  test("a collider follows a running animation", async () => {
    const url = await serveArt();
    const page = await open();
    const pose = { ...fc.sample(shot, 1)[0], flipX: true, origin: null };
    const ticks = await page.evaluate((args) => hitmask.playAnimation(...args), [engine, url, FLAG_NAMES, pose]);
    expect(new Set(ticks.map(({ frame }) => frame))).toEqual(new Set(FLAG_NAMES));
    expect(worstAwayFromEdges(ticks)).toBeGreaterThanOrEqual(0.99);
  });

  test("events follow sprites that are added, animated and destroyed", async () => {
    const story = await inEngine(engine, (stage) => {
      const sprites = stage.adapter.createSpriteSpace();
      const pose = { x: 100, y: 100, rotation: 0, scaleX: 1, scaleY: 1, parents: [], origin: { x: 0.5, y: 0.5 } };
      const boxer = Object.assign(stage.animated(["guard", "punch"], { ...pose, frame: "guard" }), { name: "boxer" });
      const dot = (name, x, y) => Object.assign(stage.sprite("dot", x, y), { name });
      const story = [];
      const tickTo = (frame) => {
        for (let tries = 0; tries < 3 && stage.frameOf(boxer) !== frame; tries++) stage.tick();
        sprites.step();
        const told = (loop) =>
          Array.from(sprites[loop](1, 2), ({ self, other }) => `${self.name} ${loop} ${other.name}`);
        story.push([...told("begun"), ...told("ended")].join());
      };
      const bag = dot("bag", 106, 98);
      sprites.add(bag, { layer: 2 });
      sprites.add(dot("under the arm", 106, 102), { layer: 2 });
      sprites.add(boxer);
      for (const frame of ["guard", "punch", "guard", "punch"]) tickTo(frame);
      bag.destroy();
      story.push(
        sprites.space
          .queryPoint(106, 98)
          .map((id) => sprites.spriteOf(id).name)
          .join(),
      );
      tickTo("punch");
      sprites.add(dot("fly", 94, 102), { layer: 2 });
      tickTo("punch");
      boxer.destroy();
      sprites.step();
      return [...story, Array.from(sprites.ended()).length, sprites.space.stats.colliders];
    });
    const [hit, part] = ["boxer begun bag", "boxer ended bag"];
    expect(story).toEqual(["", hit, part, hit, "boxer", part, "boxer begun fly", 1, 2]);
  });
});

test("PixiJS: a texture's every quarter turn and mirror, a pivot, a skew and a stretched frame are followed", async () => {
  const tallies = await inEngine("PixiJS 8", ({ engine: { Sprite, Texture, Rectangle }, app, textures, adapter }) => {
    const { source, frame } = textures["flag-0"];
    return [0, 2, 4, 6, 8, 10, 12, 14].map((rotate) => {
      const texture = new Texture({ source, frame, rotate, orig: new Rectangle(0, 0, 70, 50) });
      const sprite = new Sprite({ texture, x: 120, y: 120, pivot: { x: 9, y: 20 }, skew: { x: 0.3, y: 0.1 } });
      app.stage.removeChildren();
      app.stage.addChild(sprite);
      app.render();
      return hitmask.compare(adapter.placeSprite(sprite), app.canvas);
    });
  });
  expect(worstAwayFromEdges(tallies)).toBe(1);
});

test("PixiJS: a texture that cannot be read says what to do, and the remedies work", async () => {
  const foreign = `${(await serverWith({ "a.png": pngOf("#") })).url}a.png`;
  const results = await inEngine(
    "PixiJS 8",
    async ({ engine: { Sprite, Texture, Graphics, ImageSource }, app, adapter }, foreign) => {
      const show = (resource) =>
        new Sprite(new Texture({ source: new ImageSource({ resource, width: 1, height: 1 }) }));
      const fault = (sprite) => messageOf(() => adapter.maskOf(sprite));
      const image = Object.assign(new Image(), { src: foreign });
      const loading = fault(show(image));
      await image.decode();
      const bitmap = await createImageBitmap(new ImageData(1, 1));
      const closed = show(bitmap);
      bitmap.close();
      const drawn = app.renderer.generateTexture(new Graphics().rect(0, 0, 5, 4).fill("red"));
      const sprites = adapter.createSpriteSpace();
      sprites.add(new Sprite(drawn), { mask: hitmask.boxMask(5, 4) });
      return {
        loading,
        empty: fault(new Sprite()),
        foreign: fault(show(image)),
        closed: fault(closed),
        drawn: fault(new Sprite(drawn)),
        extracted: hitmask.countPixels(adapter.maskOf(new Sprite(Texture.from(app.renderer.extract.canvas(drawn))))),
        shaped: sprites.space.queryPoint(4.5, 3.5),
      };
    },
    foreign,
  );
  expect(results).toEqual({
    loading: expect.stringMatching(/not loaded yet/),
    empty: expect.stringMatching(/not loaded yet.*Assets\.load/),
    foreign: expect.stringMatching(/another origin.*crossOrigin/),
    closed: expect.stringMatching(/was closed/),
    drawn: expect.stringMatching(/only by the GPU.*extract\.canvas/),
    extracted: 20,
    shaped: [0],
  });
});

test.each(ENGINES.slice(1))(
  "%s: a texture that cannot be read says what to do, and the remedies work",
  async (engine) => {
    const play = ({ scene: { add, make, textures }, adapter }) => {
      const fault = (sprite) => messageOf(() => adapter.maskOf(sprite));
      const pixelsOf = (key) => hitmask.countPixels(adapter.maskOf(add.image(0, 0, key)));
      textures.addDynamicTexture("dynamic", 8, 8);
      make.graphics().fillStyle(0xff0000).fillRect(1, 1, 5, 4).generateTexture("generated", 8, 8);
      textures.createCanvas("canvas", 8, 8).context.fillRect(0, 0, 2, 3);
      textures.addUint8Array("bytes", Uint8Array.of(0, 0, 0, 255, 0, 0, 0, 0), 2, 1);
      const orphan = add.image(0, 0, textures.createCanvas("gone", 8, 8));
      textures.remove("gone");
      return {
        missing: fault(add.sprite(0, 0, "no such key")),
        dynamic: fault(add.image(0, 0, "dynamic")),
        rendered: fault(add.renderTexture(0, 0, 8, 8)),
        turned: fault(add.image(0, 0, "art", "flag-2")),
        removed: fault(orphan),
        container: fault(add.container()),
        pixels: ["generated", "canvas", "bytes"].map(pixelsOf),
      };
    };
    expect(await inEngine(engine, play, null, { turns: [0, 90] })).toEqual({
      missing: expect.stringMatching(/not loaded yet.*preload/),
      dynamic: expect.stringMatching(/"dynamic" can be read only by the GPU/),
      rendered: expect.stringMatching(/only by the GPU/),
      turned: expect.stringMatching(/"art" has turned frames.*without rotation/),
      removed: expect.stringMatching(/has been destroyed/),
      container: expect.stringMatching(/must be a Sprite, an Image/),
      pixels: [20, 6, 1],
    });
  },
);
