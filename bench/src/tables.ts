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
const swarm = (label: string, measure: MeasureName, count: number, target = ""): Cell[] => [
  label,
  figure(measure, "hitmask"),
  toFlatbush(measure),
  target,
  figure(measure, "hitmask", 1e6 / count),
  figure(measure, "bytes"),
];
const scene = (label: string, measure: MeasureName, target: string): Cell[] => [
  label,
  figure(measure, "touching"),
  figure(measure, "scene"),
  ratio(measure, "scene", "swarm"),
  target,
];
const loop = (label: string, measure: MeasureName, target: string): Cell[] => [
  label,
  figure(measure, "overlaps"),
  figure(measure, "loop"),
  ratio(measure, "loop", "overlaps"),
  target,
];
const query = (label: string, name: string, target = ""): Cell[] => [
  label,
  figure("queries", name),
  ratio("queries", name, "overlaps"),
  target,
];

const gain = (label: string, measure: MeasureName): Cell[] => [
  label,
  figure(measure, "kernel"),
  figure(measure, "script"),
  ratio(measure, "script", "kernel"),
];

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
    name: "swarm",
    head: ["The whole ECS step", "ms", "× flatbush", "Target", "ns a sprite", "Bytes a sprite"],
    rows: [
      swarm("swarm(1,000)", "swarm1k", 1e3),
      swarm("swarm(10,000)", "swarm", 1e4, "≤ 0.40"),
      swarm("swarm(100,000)", "swarm100k", 1e5, "≤ 0.35"),
      swarm("swarm(1,000,000)", "swarm1m", 1e6),
    ],
  },
  {
    name: "kernel",
    head: ["The whole ECS step", "With the kernel, ms", "Without, ms", "Gain"],
    rows: [gain("swarm(10,000)", "kernel"), gain("swarm(100,000)", "kernel100k")],
  },
  {
    name: "chromium",
    head: ["In Chromium", "ms", "× flatbush"],
    rows: [["swarm(10,000)", figure("chromium", "hitmask"), toFlatbush("chromium")]],
  },
  {
    name: "scenes",
    head: ["Scene", "Touching pairs", "ms", "× swarm(10,000)", "Target"],
    rows: [
      [
        "own Float32Array columns",
        figure("ownColumns", "touching"),
        figure("ownColumns", "hitmask"),
        (run) => toFlatbush("ownColumns")(run) / toFlatbush("swarm")(run),
        "≤ 1.2",
      ],
      scene("still", "still", "≤ 3"),
      scene("bullets", "bullets", "≤ 2"),
      scene("giants", "giants", "≤ 2"),
      scene("clusters", "clusters", "≤ 2"),
      scene("line", "line", "≤ 2"),
      scene("lattice", "lattice", "≤ 2"),
    ],
  },
  {
    name: "overlaps",
    head: ["Pairs", "`overlaps`, ns", "The loop, ns", "Times as fast", "Target"],
    rows: [
      loop("turned, boxes meet", "turned", "≥ 80"),
      loop("16×16, whole-pixel offsets", "aligned", "> 1"),
      loop("interleaved checkerboards", "checkerboards", "≥ 0.25"),
      loop("interleaved hatching", "hatching", "≥ 0.25"),
      loop("interleaved rings", "rings", "≥ 0.25"),
    ],
  },
  {
    name: "queries",
    head: ["Query", "ns", "× `overlaps`", "Target"],
    rows: [
      query("`overlaps`", "overlaps"),
      query("`raycast`", "raycast", "≤ 5"),
      query("`sweep`", "sweep", "≤ 10"),
      query("`contact`, at most 4 pixels deep", "shallowContact", "≤ 60"),
      query("`contact`", "contact"),
      query("`overlapArea`", "overlapArea"),
      query("`distance`", "distance"),
    ],
  },
  {
    name: "growth",
    head: ["As the world grows", "Small", "Large", "Ratio", "Target"],
    rows: [
      [
        "`move`, 100 a step, µs",
        figure("movers100", "alone"),
        figure("movers100", "crowded"),
        ratio("movers100", "crowded", "alone"),
        "about 1",
      ],
      [
        "`move`, 1,000 a step, µs",
        figure("movers1000", "alone"),
        figure("movers1000", "crowded"),
        ratio("movers1000", "crowded", "alone"),
        "about 1",
      ],
      [
        "crater and query, µs",
        figure("craters", "small", 1000),
        figure("craters", "large", 1000),
        ratio("craters", "large", "small"),
        "≤ 2",
      ],
      [
        "memory over craters, kB",
        figure("craterMemory", "early", 0.001),
        figure("craterMemory", "late", 0.001),
        ratio("craterMemory", "late", "early"),
        "about 1",
      ],
    ],
  },
  {
    name: "footprint",
    head: ["Footprint", "Measured", "Target"],
    rows: [
      ["garbage in a steady step, bytes", figure("garbage", "bytes"), "< 4,000"],
      ["queried masks of the sheet, bytes a pixel", figure("maskMemory", "sheet"), "≤ 1"],
      ["queried masks of noise, bytes a pixel", figure("maskMemory", "noise"), "≤ 1.25"],
      ["making the sheet ready, × decoding its PNG", ratio("ready", "ready", "decode"), "≤ 1"],
      ["`maskFromImage`, `place` and `overlaps`, kB", figure("size", "least"), "≤ 8"],
      ["the system, with `sheetFromGrid`, kB", figure("size", "system"), ""],
      ["all of core and ecs, kB", figure("size", "all"), "≤ 30"],
    ],
  },
];
