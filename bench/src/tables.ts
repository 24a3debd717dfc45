// What the benchmark prints. Each cell is worked out within one run, and is then the median over the runs.

import type { Figures } from "./timing";
import type { MeasureName } from "./worker";

/** One run's figures. A measure is taken when it is first asked for. */
export type Run = (measure: MeasureName) => Figures;
type Cell = string | ((run: Run) => number);

export interface Table {
  /** For --only. */
  name: string;
  head: string[];
  rows: Cell[][];
}

const figure =
  (measure: MeasureName, name: string, scale = 1) =>
  (run: Run) =>
    run(measure)[name] * scale;
const ratio = (measure: MeasureName, name: string, to: string) => (run: Run) => run(measure)[name] / run(measure)[to];
const toFlatbush = (measure: MeasureName) => ratio(measure, "hitmask", "flatbush");

const peer = (label: string, tests: string, name: string): Cell[] => [
  label,
  tests,
  figure("peers", name),
  ratio("peers", name, "flatbush"),
];
const step = (label: string, measure: MeasureName): Cell[] => [
  label,
  figure(measure, "touching"),
  figure(measure, "hitmask"),
  toFlatbush(measure),
];
const scene = (label: string, measure: MeasureName): Cell[] => [
  label,
  figure(measure, "touching"),
  figure(measure, "scene"),
  ratio(measure, "scene", "swarm"),
];
const rapier = (label: string, measure: MeasureName): Cell[] => [
  label,
  figure(measure, "hitmask"),
  ratio(measure, "hitmask", "rapier"),
  ratio(measure, "hitmask", "rapierPixels"),
];
/** Two figures of one measure, and the second over the first. */
const both = (label: string, measure: MeasureName, first: string, second: string, scale = 1): Cell[] => [
  label,
  figure(measure, first, scale),
  figure(measure, second, scale),
  ratio(measure, second, first),
];
const loop = (label: string, measure: MeasureName): Cell[] => both(label, measure, "overlaps", "loop");
const search = (label: string, name: string): Cell[] => both(label, "searches", `${name}Few`, `${name}Many`);
const rollback = (label: string, name: string, measure: MeasureName = "rollback"): Cell[] => [
  label,
  figure(measure, name),
  ratio(measure, name, "step"),
];
const question = (measure: MeasureName): Cell[] => [
  measure,
  figure(measure, "hitmask"),
  ratio(measure, "hitmask", "rapier"),
];
const crowd = (label: string, measure: MeasureName): Cell[] => both(label, measure, "rapier", "hitmask");
/** A row for each side. Jitter is in hundredths of a pixel, and a crowd that bounces has neither rest nor walls. */
const crowdQuality = (label: string, measure: MeasureName, rests: boolean): Cell[][] =>
  ["hitmask", "Rapier"].map((side) => {
    const of = (name: string, scale = 1): Cell => figure(measure, `${side.toLowerCase()}.${name}`, scale);
    const atRest = rests ? [of("jitter", 100), of("walking", 100), of("escapes")] : ["", "", ""];
    return [`${label}, ${side}`, of("overlaps"), of("mean"), of("worst"), ...atRest];
  });

export const TABLES: Table[] = [
  {
    name: "peers",
    head: ["swarm(10,000)", "Tests", "ms", "× flatbush"],
    rows: [
      peer("hitmask", "exact pixels", "hitmask"),
      peer("flatbush", "upright boxes only", "flatbush"),
      peer("box-intersect", "upright boxes only", "boxIntersect"),
      peer("Rapier 2D", "turned boxes only", "rapier"),
      peer("check2d", "turned boxes only", "check2d"),
      peer("tutorial loop", "sampled pixels of given pairs", "tutorial"),
    ],
  },
  {
    name: "step",
    head: ["The whole ECS step", "Touching pairs", "ms", "× flatbush"],
    rows: [
      step("swarm", "swarm"),
      step("animated", "animated"),
      step("harsh", "harsh"),
      step("dense", "dense"),
      step("churn", "churn"),
      step("continuous", "continuous"),
      step("together", "together"),
      ["together, the 99th percentile", "", figure("together", "slowest"), ratio("together", "slowest", "flatbush")],
      step("bullet hell", "bulletHell"),
      step("craters", "terrain"),
      step("parts", "parts"),
      step("own columns", "ownColumns"),
      step("swarm, in Chromium", "chromium"),
      step("swarm, without WebAssembly", "script"),
      step("swarm, the first step of a process", "first"),
      step("swarm of 50", "tiny"),
      step("swarm of 300", "small"),
      step("swarm of 1,000", "swarm1k"),
      step("swarm of 100,000", "swarm100k"),
      step("swarm of 1,000,000", "swarm1m"),
    ],
  },
  {
    name: "scenes",
    head: ["Uneven scenes", "Touching pairs", "ms", "× the swarm"],
    rows: [
      scene("still", "still"),
      scene("bullets", "bullets"),
      scene("giants", "giants"),
      scene("clusters", "clusters"),
      scene("line", "line"),
      scene("lattice", "lattice"),
      ["the swarm, and a query after each step", "", figure("asked", "asked"), ratio("asked", "asked", "plain")],
    ],
  },
  {
    name: "rollback",
    head: ["On the swarm", "ms", "× a step"],
    rows: [
      rollback("`snapshot`", "snapshot"),
      rollback("`restore`", "restore"),
      rollback("the step after it", "after"),
      rollback("both, with craters", "both", "craterRollback"),
    ],
  },
  {
    name: "questions",
    head: ["One question", "µs", "× Rapier"],
    rows: [question("sight"), question("hitscan"), question("homing"), question("roam")],
  },
  {
    name: "spawns",
    head: ["A query before each spawn, ms", "5,000", "20,000", "Ratio"],
    rows: [both("`attach`", "spawns", "few", "many")],
  },
  {
    name: "response",
    head: ["One call", "µs", "× Rapier", "× Rapier on the same pixels"],
    rows: [
      rapier("`contact`, 1 to 4 pixels deep", "shallowContact"),
      rapier("`contact`, any depth", "contact"),
      rapier("`overlapArea`", "overlapArea"),
      rapier("`distance`", "distance"),
      rapier("`sweep`", "sweep"),
      rapier("`move` on tiles", "tiles"),
      rapier("`move` on the hill", "hill"),
      rapier("`move`, scaled art", "scaled"),
    ],
  },
  {
    name: "crowds",
    head: ["`separate`", "Rapier, ms", "hitmask, ms", "× Rapier"],
    rows: [
      crowd("horde", "horde"),
      crowd("pile", "pile"),
      crowd("2,000 rocks", "rocks2k"),
      crowd("10,000 rocks", "rocks10k"),
    ],
  },
  {
    name: "crowds",
    head: [
      "In pixels",
      "Overlapping pairs",
      "Mean depth",
      "Worst depth",
      "Jitter × 100",
      "The same, animated",
      "Escapes",
    ],
    rows: [
      ...crowdQuality("horde", "horde", true),
      ...crowdQuality("pile", "pile", true),
      ...crowdQuality("2,000 rocks", "rocks2k", false),
      ...crowdQuality("10,000 rocks", "rocks10k", false),
    ],
  },
  {
    name: "overlaps",
    head: ["Pairs", "`overlaps`, ns", "The loop, ns", "Times as fast"],
    rows: [
      loop("turned, boxes meet", "turned"),
      loop("16×16, whole-pixel offsets", "aligned"),
      loop("interleaved checkerboards", "checkerboards"),
      loop("interleaved hatching", "hatching"),
      loop("interleaved rings", "rings"),
    ],
  },
  {
    name: "raycast",
    head: ["Turned pairs", "ns", "× `overlaps`"],
    rows: [["`raycast`", figure("raycast", "raycast"), ratio("raycast", "raycast", "overlaps")]],
  },
  {
    name: "searches",
    head: ["One call, µs", "Among 10,000", "Among 100,000", "Ratio"],
    rows: [
      search("`raycastAll`", "raycastAll"),
      search("`raycast` with a list to `ignore`", "ignore"),
      search("`raycast` with `where`", "where"),
      search("`sweepMask`", "sweepMask"),
      search("`queryCircle`", "queryCircle"),
      search("`nearest`", "nearest"),
      search("`traceColliders` with a `view`", "traceColliders"),
      both("`move`, 100 a step", "movers100", "alone", "crowded"),
      both("`move`, 1,000 a step", "movers1000", "alone", "crowded"),
    ],
  },
  {
    name: "terrain",
    head: ["Terrain", "Small", "Large", "Ratio"],
    rows: [
      both("shallow `contact`, µs", "terrainContact", "ships", "terrain"),
      both("crater and query, µs", "craters", "small", "large", 1000),
      ["crater and `contact`, µs", "", figure("craterContact", "crater"), ""],
      both("memory over craters, kB", "craterMemory", "early", "late", 0.001),
    ],
  },
  {
    name: "footprint",
    head: ["Footprint", "Measured"],
    rows: [
      ["garbage in a steady step of the swarm, bytes", figure("garbage", "bytes")],
      ["garbage in a reused snapshot of the swarm, bytes", figure("rollback", "garbage")],
      ["a space of 1,000, bytes a sprite", figure("swarm1k", "bytes")],
      ["a space of 10,000, bytes a sprite", figure("swarm", "bytes")],
      ["a space of 1,000,000, bytes a sprite", figure("swarm1m", "bytes")],
      ["masks of the sheet, tested for overlap, bytes a pixel", figure("maskMemory", "sheet")],
      ["the same, after contacts", figure("maskMemory", "sheetInFull")],
      ["masks of noise, tested for overlap, bytes a pixel", figure("maskMemory", "noise")],
      ["the same, after contacts", figure("maskMemory", "noiseInFull")],
      ["making the sheet ready, × decoding its PNG", ratio("ready", "ready", "decode")],
    ],
  },
  {
    name: "size",
    head: ["What a game imports", "kB"],
    rows: [
      ["`maskFromImage`, `place` and `overlaps`", figure("size", "least")],
      ["`createSpace`, with `sheetFromGrid` and `place`", figure("size", "space")],
      ["the detection system, with `sheetFromGrid`", figure("size", "detection")],
      ["the system, with `sheetFromGrid`", figure("size", "system")],
      ["all of core and ecs", figure("size", "all")],
      ["`spritesOverlap` of `hitmask/pixi`", figure("size", "pixiOverlap")],
      ["all of `hitmask/pixi`", figure("size", "pixi")],
      ["all of `hitmask/phaser`", figure("size", "phaser")],
      ["all of `hitmask/canvas`", figure("size", "canvas")],
      ["all of `hitmask/assets`, in a browser", figure("size", "assets")],
    ],
  },
];
