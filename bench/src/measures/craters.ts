import {
  countPixels,
  createMask,
  createSpace,
  fillCircle,
  type Mask,
  maskFromImage,
  overlapMask,
  type Placed,
  type Point,
  place,
  type Space,
  stamp,
} from "hitmask/core";
import { createRandom } from "../../../packages/demo/src/random";
import { memoryInUse } from "../memory";
import { expectCount, race } from "../timing";

/** Median milliseconds for a crater and the next query there. */
export interface CraterResult {
  /** In 512×512 terrain. */
  small: number;
  /** In 4096×2048 terrain. */
  large: number;
}

/** Bytes of heap and array buffers in use. */
export interface CraterMemoryResult {
  /** After a tenth of the craters. */
  early: number;
  /** After all of them. */
  late: number;
}

const RADIUS = 32;
/** The caves repeat after this many pixels, so every terrain has the same ground to offer. */
const PERIOD = 256;

function discOf(radius: number): Mask {
  const mask = createMask(2 * radius, 2 * radius);
  fillCircle(mask, { x: radius, y: radius, radius }, true);
  return mask;
}

/** Rock with caves, with its origin in the corner. */
export function cavesOf(width: number, height: number): Mask {
  const wave = (pixel: number): number => Math.sin((4 * Math.PI * (pixel % PERIOD)) / PERIOD);
  const data = new Uint8Array(width * height).map((_, i) => +(wave(i % width) * wave(Math.floor(i / width)) < 0.6));
  return maskFromImage({ width, height, data }, { originX: 0, originY: 0 });
}

/** The caves, as the only collider of a space. */
class Terrain {
  readonly placed: Placed;
  private readonly space: Space = createSpace();
  private readonly probe = place(discOf(8));

  constructor(width: number, height: number) {
    this.placed = place(cavesOf(width, height));
    this.space.set(0, this.placed);
  }

  /** Digs a crater, or fills one, and asks whether a turned probe on its rim hits the ground. */
  blast({ x, y }: Point, solid: boolean): number {
    fillCircle(this.placed.mask, { x, y, radius: RADIUS }, solid);
    return this.hitsAt(x + RADIUS, y);
  }

  hitsAt(x: number, y: number): number {
    return this.space.queryMask(place(this.probe.mask, { x, y, rotation: 0.5 }, this.probe)).length;
  }
}

/** One contestant. The ground is put back after each crater, so that it never runs out. */
class Digger {
  hits = 0;
  private readonly spot: Point = { x: 0, y: 0 };
  private readonly surroundings = discOf(RADIUS + 2);
  private readonly savedGround = place(createMask(0, 0));

  constructor(private readonly terrain: Terrain) {}

  /** Both are fractions: `within` chooses a place in the pattern, and `repeat` which of its repeats. */
  aim(within: Point, repeat: Point): void {
    const { placed } = this.terrain;
    this.spot.x = PERIOD * (0.5 + within.x + Math.floor(repeat.x * (placed.mask.width / PERIOD - 1)));
    this.spot.y = PERIOD * (0.5 + within.y + Math.floor(repeat.y * (placed.mask.height / PERIOD - 1)));
    const { mask, x, y } = overlapMask(placed, place(this.surroundings, this.spot));
    place(mask, { x, y }, this.savedGround);
  }

  dig(): void {
    this.hits += this.terrain.blast(this.spot, false);
  }

  /** Returns how many pixels the crater had taken. The query brings the search data up to date. */
  restore(): number {
    const pixels = stamp(this.terrain.placed, this.savedGround, true);
    this.terrain.hitsAt(this.spot.x, this.spot.y);
    return pixels;
  }
}

/** Each round digs the same crater in the same ground in both terrains, anywhere in each. */
export function measureCraters(): CraterResult {
  const random = createRandom(1);
  const anyPoint = (): Point => ({ x: random(0, 1), y: random(0, 1) });
  const small = new Digger(new Terrain(512, 512));
  const large = new Digger(new Terrain(4096, 2048));
  return race({
    rounds: 4000,
    before() {
      const [within, repeat] = [anyPoint(), anyPoint()];
      small.aim(within, repeat);
      large.aim(within, repeat);
    },
    contestants: { small: () => small.dig(), large: () => large.dig() },
    after() {
      expectCount("Pixels of the large terrain's crater", large.restore(), small.restore());
      expectCount("Hits in the large terrain", large.hits, small.hits);
    },
  });
}

/** Digs and fills in turn all over 4096×2048 terrain, so that the ground keeps changing. Needs --expose-gc. */
export function measureCraterMemory(craters = 100_000): CraterMemoryResult {
  const [width, height] = [4096, 2048];
  const random = createRandom(1);
  const terrain = new Terrain(width, height);
  const memoryAfter = (count: number): number => {
    for (let i = 0; i < count; i++) terrain.blast({ x: random(0, width), y: random(0, height) }, i % 2 === 1);
    return memoryInUse();
  };
  const early = memoryAfter(craters / 10);
  const late = memoryAfter(craters - craters / 10);
  expectCount("Solid pixels at the end", countPixels(terrain.placed.mask), (width * height) / 2, 0.2);
  return { early, late };
}
