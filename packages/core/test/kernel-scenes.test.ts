// Whole busy games, played twice: with the kernel, and where there is no WebAssembly.
import {
  createMaskStore,
  createSpace,
  fillCircle,
  maskFromImage,
  overlaps,
  place,
  placeWithMatrix,
  sweep,
} from "hitmask/core";
import { afterEach, expect, test, vi } from "vitest";
import { rowsOf } from "./support/model";
import { chance, forAllScenes } from "./support/scenes";

afterEach(() => vi.unstubAllGlobals());

function expectSameWithoutKernel(play) {
  const fast = play();
  vi.stubGlobal("WebAssembly", undefined);
  const plain = play();
  vi.unstubAllGlobals();
  for (const [step, state] of plain.entries())
    if (fast[step] !== state) expect(JSON.parse(fast[step]), `step ${step}`).toEqual(JSON.parse(state));
  return plain;
}

function draw(width, height, isSolid, origin) {
  const data = Uint8Array.from({ length: width * height }, (_, i) => {
    const [x, y] = [i % width, Math.floor(i / width)];
    return +isSolid((2 * x + 1) / width - 1, (2 * y + 1) / height - 1, x, y);
  });
  return maskFromImage({ width, height, data }, origin);
}

/** Blobs, rings that others fit into, thin lines, several pieces, noise, specks, and one large mask. */
function artOf(random) {
  const size = () => random.whole(12, 60);
  const star = (x, y) => Math.hypot(x, y) < 0.7 + 0.3 * Math.sin(5 * Math.atan2(y, x));
  return [
    draw(size(), size(), star),
    draw(size(), size(), star, { originX: 0.1, originY: 1 }),
    draw(90, 90, (x, y) => Math.abs(Math.hypot(x, y) - 0.95) < 0.03),
    draw(75, 81, (x, y) => Math.hypot(x, y) < 1),
    draw(size(), size(), () => true),
    draw(41, 41, (_, __, x, y) => x === y),
    draw(1, size(), () => true),
    draw(size(), size(), (x) => Math.abs(x) > 0.8),
    draw(size(), 30, () => random.odds(0.3)),
    draw(2, 2, () => true),
    draw(256, 9, (x, y) => y > Math.sin(9 * x)),
    draw(300, 40, (x, y) => y > Math.sin(9 * x)),
    draw(5, 5, () => false),
  ];
}

const FLOATS = [Float64Array, Float32Array, Array];
const INTEGERS = [
  ...FLOATS,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
];
const BAD_CELLS = [Number.NaN, Number.POSITIVE_INFINITY, undefined, "1", true, 0.5, 1e10, -1, 0];

function playColumns(seed, count) {
  const random = chance(seed);
  const art = artOf(random);
  const masks = createMaskStore();
  masks.add(art);
  masks.add(art.toReversed());
  // Levels come and go. Colliders that still name a sheet that was removed sit out.
  const sheets = [0, 1];
  function changeSheets() {
    if (random.odds(0.3)) masks.remove(masks.add(art));
    if (random.odds(0.3)) sheets.push(masks.add(random.pick([art, artOf(random)])));
    if (random.odds(0.3)) masks.replace(random.pick(sheets), artOf(random));
    if (sheets.length > 2 && random.odds(0.5)) masks.remove(sheets.splice(random.whole(1, sheets.length - 1), 1)[0]);
  }
  changeSheets();
  const [base, unit] = random.pick([
    [0, 1],
    [0, 1],
    [-9e8, 1],
    [1e6, 1 / 64],
    [9e8, 1e-5],
    [0, 1e4],
  ]);
  const isInDegrees = random.odds(0.5);
  const quarter = isInDegrees ? 90 : Math.PI / 2;
  const scale = () => unit * (random.odds(0.7) ? 1 : random.pick([-1, 2, 0.5, random.between(0.1, 4), 30]));
  const side = Math.round(37 * Math.sqrt(count));
  const position = () => base + unit * (random.whole(0, side) + random.pick([0, random.next()]));
  const cells = {
    x: [base === 0 ? FLOATS : [Float64Array, Array], position],
    y: [[Float64Array, Array], position],
    rotation: [
      FLOATS,
      () => quarter * random.pick([0, random.whole(-20, 20), random.between(-4, 4), random.between(-900, 900)]),
    ],
    scaleX: [FLOATS, scale],
    scaleY: [FLOATS, scale],
    originX: [FLOATS, () => random.pick([0, 0.5, random.next()])],
    originY: [FLOATS, () => random.pick([0, 0.5, random.next()])],
    flipX: [INTEGERS, () => random.pick([0, 1, false, true])],
    flipY: [INTEGERS, () => random.pick([0, 0, 2])],
    sheet: [INTEGERS, () => random.pick(sheets)],
    frame: [INTEGERS, () => random.whole(0, art.length - 1)],
    layer: [INTEGERS, () => random.pick([1, 1, 1, 2, 0x80000001])],
    collidesWith: [INTEGERS, () => random.pick([-1, -1, 0xffffffff, 1])],
    continuous: [INTEGERS, () => +random.odds(0.25)],
    sensor: [INTEGERS, () => +random.odds(0.2)],
    parent: [[...FLOATS, Int32Array], () => (random.odds(0.3) ? random.whole(0, count - 1) : -1)],
  };
  const isWanted = (name) => ["x", "y", "frame"].includes(name) || (unit !== 1 && name.startsWith("scale"));
  const names = Object.keys(cells).filter(
    (name) => isWanted(name) || random.odds(name === "parent" ? 0.5 * (unit === 1) : 0.7),
  );
  const columns = Object.fromEntries(
    names.map((name) => [
      name,
      random.pick(cells[name][0]).from({ length: count - random.pick([0, 0, 0, 3]) }, cells[name][1]),
    ]),
  );
  const spawn = (id) => {
    for (const name of names) if (id < columns[name].length) columns[name][id] = cells[name][1]();
  };

  const space = createSpace({ sweepTurns: random.odds(0.8) });
  const all = Array.from({ length: count }, (_, id) => (id * 607) % count);
  const scroll = unit * random.pick([0, 0, 300]);
  let saved = null;
  return Array.from({ length: 10 }, (_, step) => {
    if (step === 4) saved = space.snapshot();
    if (step === 7) space.restore(saved);
    for (let id = 0; id < count - 3; id++) {
      if (random.odds(0.1)) continue;
      const speed = unit * random.pick([3, 3, 3, 0, 80]);
      columns.x[id] += random.between(-speed, speed) + (columns.parent?.[id] >= 0 ? 0 : scroll);
      columns.y[id] += random.whole(-2, 2) * unit;
      if (columns.rotation && id % 3 !== 0)
        columns.rotation[id] += random.pick([0.05, 0.05, 0.6]) * random.between(-1, 1) * quarter;
      if (random.odds(0.2)) columns.frame[id] = cells.frame[1]();
      if (columns.sheet && random.odds(0.1)) columns.sheet[id] = cells.sheet[1]();
      if (random.odds(0.02)) spawn(id);
      if (random.odds(0.01)) space.remove(id);
      if (random.odds(0.01)) space.teleport(id);
      if (random.odds(0.01)) columns[random.pick(names)][id] = random.pick(BAD_CELLS);
    }
    if (random.odds(0.5)) fillCircle(random.pick(art), { x: 9, y: 9, radius: random.whole(2, 9) }, random.odds(0.5));
    fillCircle(art[11], { x: random.whole(0, 300), y: 25, radius: 9 }, random.odds(0.3));
    changeSheets();
    const ids = all.slice(0, step < 2 ? 0.6 * count : count).filter(() => random.odds(0.99));
    const rejected = space.sync(ids, { masks, columns, angleUnit: isInDegrees ? "degrees" : "radians" });
    const events = space.step();
    const places = all.map((id) => space.placed(id)).map((placed) => placed && [placed.x, placed.y, placed.matrix]);
    const area = space.queryRect({ x: position(), y: position(), width: 99 * unit, height: 99 * unit });
    const fractions = [...events.fraction.slice(0, events.count)];
    const contacts = fractions.flatMap((fraction, i) =>
      fraction < 1 && i % 9 === 0 ? [space.contact(events.a[i], events.b[i])] : [],
    );
    return JSON.stringify([rowsOf(events), fractions, contacts, space.stats.touching, rejected, places, area]);
  });
}

test.each([
  [16, 40, 30],
  [41, 200, 12],
  [600, 600, 3],
  [1100, 1100, 1],
])("a game of %i to %i in columns of every kind has the same placements, events and fractions", (least, most, runs) => {
  forAllScenes(runs, (random) => {
    const [seed, count] = [random.whole(0, 1e9), random.whole(least, most)];
    expectSameWithoutKernel(() => playColumns(seed, count));
  });
});

/** Pairs that are brought to within a hair of touching, on either side of the tolerance. */
function grazingPairs(random, art, [small, large, far]) {
  return Array.from({ length: 150 }, (_, index) => {
    const [angle, reach] = [random.between(0, 7), 400 * large];
    const [dx, dy] = [reach * Math.cos(angle), reach * Math.sin(angle)];
    const turn = () => random.pick([0, random.between(0, 7), random.between(0, 7)]);
    const x = far + (large < 1e3 ? index * 3 * reach : 0);
    const target = place(random.pick(art), { x, y: far, rotation: turn(), scale: large });
    const start = place(random.pick(art), { x: x - dx, y: far - dy, rotation: turn(), scale: small });
    const depth = small * random.pick([0, 0.001, 0.002, 0.03, 0.5, 2]) * random.between(-1, 1);
    const time = (sweep(start, { dx, dy }, target)?.fraction ?? 1) + depth / reach;
    const { matrix } = start;
    return [target, placeWithMatrix(start.mask, { ...matrix, e: matrix.e + dx * time, f: matrix.f + dy * time })];
  });
}

test.each([[[1, 1, 0]], [[0.3, 1.1, -5e8]], [[1, 40, 0]], [[1e-5, 1e-5, 9e8]], [[2e-6, 1e6, 0]]])(
  "pairs that only just touch, or only just do not, at scales and a distance of %j",
  (scales) => {
    forAllScenes(2, (random) => {
      const pairs = grazingPairs(random, artOf(random).slice(0, 11), scales);
      // The later steps have the outlines that the first ones asked for.
      const steps = expectSameWithoutKernel(() => {
        const space = createSpace();
        return Array.from({ length: 14 }, () => {
          for (const [id, placed] of pairs.flat().entries()) {
            space.remove(id);
            space.set(id, placed, { layer: 1 << (id >> 1), collidesWith: 1 << (id >> 1) });
          }
          space.step();
          return JSON.stringify(pairs.map((_, index) => space.touching(2 * index, 2 * index + 1)));
        });
      });
      if (scales[0] >= 0.3) expect(steps.at(-1)).toBe(JSON.stringify(pairs.map(([a, b]) => overlaps(a, b))));
    });
  },
);

test("specks deep inside a giant's pixels, in its holes and across their edges touch it just when they overlap", () => {
  forAllScenes(6, (random) => {
    const art = artOf(random).slice(0, 11);
    const scale = random.pick([5e3, 1e6]);
    const pose = {
      rotation: random.pick([0, random.between(0, 7)]),
      scaleX: scale,
      scaleY: scale / random.pick([1, 9]),
    };
    const giant = place(art[8], pose);
    const { a, b, c, d, e, f } = giant.matrix;
    const anyPlace = (side) => random.whole(-2, side + 2) + random.pick([0, 2e-3, -2e-3, random.next()]);
    const specks = Array.from({ length: 400 }, () => {
      const [u, v] = [anyPlace(art[8].width), anyPlace(art[8].height)];
      return place(random.pick(art), { x: a * u + c * v + e, y: b * u + d * v + f, rotation: random.between(0, 7) });
    });
    const space = createSpace();
    for (const [id, speck] of specks.entries()) space.set(id, speck, { layer: 1, collidesWith: 2 });
    space.set(400, giant, { layer: 2 });
    space.step();
    const expected = specks.map((speck) => overlaps(speck, giant));
    expect(specks.map((_, id) => space.touching(id, 400))).toEqual(expected);
    expect(new Set(expected).size).toBe(2);
  });
});

test("piles of boxes, far apart and a hair from sharing edges, give every pair once", () => {
  forAllScenes(8, (random) => {
    const square = draw(16, 16, () => true);
    const piles = Array.from({ length: random.pick([1, 8, 60]) }, () => [
      512 * random.whole(-9, 9),
      random.whole(-99, 99),
    ]);
    const near = (middle) => middle + 16 * random.whole(-2, 2) + random.pick([0, 1, -1, random.whole(0, 2048)]) / 128;
    const corners = Array.from({ length: 400 }, () => random.pick(piles).map(near));
    const space = createSpace();
    for (const [id, [x, y]] of corners.entries()) space.set(id, place(square, { x, y }));
    space.step();
    const meets = ([x, y], [otherX, otherY]) =>
      x - 8 < otherX + 8 && otherX - 8 < x + 8 && y - 8 < otherY + 8 && otherY - 8 < y + 8;
    const pairs = corners.flatMap((corner, id) => corners.slice(0, id).filter((other) => meets(corner, other)));
    expect(space.stats.candidates).toBe(pairs.length);
  });
});

test("many rooms share the kernel's memory, and keep their own events as they grow", () => {
  const art = artOf(chance(1));
  const before = process.memoryUsage().external;
  expectSameWithoutKernel(() => {
    const random = chance(2);
    const rooms = Array.from({ length: 40 }, () => createSpace());
    return [210, 230, 500].map((count) => {
      const put = (space, id) =>
        space.set(id, place(art[id % 2], { x: random.whole(0, 900), y: random.whole(0, 900) }));
      for (const space of rooms) for (let id = 0; id < count; id++) put(space, id);
      return JSON.stringify(rooms.map((space) => rowsOf(space.step())));
    });
  });
  expect((process.memoryUsage().external - before) / 40).toBeLessThan(2e6);
});
