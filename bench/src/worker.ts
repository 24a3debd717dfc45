// Takes one measure, in a process of its own, and prints its figures as JSON.

import type { Mask } from "hitmask/core";
import { framesOf } from "../../packages/demo/src/sheet";
import { loadArt, readPng } from "./art";
import { type Crowd, hordeOf, pileOf, rocksOf } from "./crowds";
import { animated, bulletHellOf, COUNT, churn, continuous, cratersOf, gameOf, harsh, partsOf } from "./games";
import { measureCraterMemory, measureCraters } from "./measures/craters";
import { measureGarbage, measureMaskMemory, measureReady, measureSize, stepMemoryOf } from "./measures/footprint";
import { measureAligned, measureRaycast, measureTurned, measureWorst, WORST_PAIRS } from "./measures/queries";
import { measureHitscan, measureHoming, measureRoam, measureSight, measureSpawns } from "./measures/questions";
import {
  measureContact,
  measureCraterContact,
  measureDistance,
  measureOverlapArea,
  measureShallowContact,
  measureSweep,
  measureTerrainContact,
} from "./measures/response";
import { measureRollback } from "./measures/rollback";
import { measureMovers, measureQueryAfterStep, measureScene } from "./measures/scenes";
import { measureSearches } from "./measures/searches";
import { measureFirstStep, measureSwarm } from "./measures/swarm";
import { measureWalkers } from "./measures/walkers";
import { ownColumnsSwarmOf, SCENES, swarmOf } from "./scenes";
import type { Figures } from "./timing";

const [name, path] = process.argv.slice(2);
const art = await loadArt(path);

function swarm(count: number): Figures {
  const scene = swarmOf(art, count);
  const bytes = stepMemoryOf(scene);
  return { ...measureSwarm(scene), bytes };
}

/** Walkers and stones are always the demo's, since another sheet need have none. */
async function crowd(make: (masksOf: (...names: string[]) => Mask[]) => Crowd): Promise<Figures> {
  const { sheet } = await loadArt(undefined);
  const masksOf = (...names: string[]): Mask[] =>
    names.flatMap((each) => framesOf(sheet, each)).map((frame) => sheet.frames[frame]);
  return (await import("./measures/crowds")).measureCrowd(make(masksOf));
}

/** Paths make more box pairs than flatbush is shown, and members of one family make fewer. */
const LEEWAY = 0.2;

const MEASURES = {
  peers: async () => (await import("./measures/peers")).measurePeers(art),
  chromium: async () => (await import("./measures/chromium")).measureInChromium(art),
  swarm1k: () => swarm(1000),
  swarm: () => swarm(10_000),
  swarm100k: () => swarm(100_000),
  swarm1m: () => swarm(1_000_000),
  animated: () => measureSwarm(gameOf(art, animated)),
  churn: () => measureSwarm(gameOf(art, churn)),
  continuous: () => measureSwarm(gameOf(art, continuous), LEEWAY),
  together: () => measureSwarm(gameOf(art, continuous, churn, animated), LEEWAY),
  harsh: () => measureSwarm(gameOf(art, harsh)),
  dense: () => measureSwarm(swarmOf(art, COUNT, 50)),
  // flatbush also pairs the bullets with each other.
  bulletHell: () => measureSwarm(bulletHellOf(art), Infinity),
  asked: () => measureQueryAfterStep(art),
  terrain: () => measureSwarm(cratersOf(art)),
  parts: () => measureSwarm(partsOf(art), LEEWAY),
  small: () => measureSwarm(swarmOf(art, 300)),
  tiny: () => measureSwarm(swarmOf(art, 50)),
  first: () => measureFirstStep(swarmOf(art, COUNT)),
  rollback: () => measureRollback(swarmOf(art, COUNT)),
  craterRollback: () => measureRollback(cratersOf(art)),
  sight: measureSight,
  hitscan: () => measureHitscan(art),
  homing: measureHoming,
  roam: () => measureRoam(),
  spawns: measureSpawns,
  searches: () => measureSearches(art),
  shallowContact: () => measureShallowContact(art),
  contact: () => measureContact(art),
  overlapArea: () => measureOverlapArea(art),
  distance: () => measureDistance(art),
  sweep: () => measureSweep(art),
  tiles: () => measureWalkers("tiles"),
  hill: () => measureWalkers("hill"),
  scaled: () => measureWalkers("scaled"),
  horde: () => crowd((masksOf) => hordeOf(masksOf("astronaut-walk"))),
  pile: () => crowd((masksOf) => pileOf(masksOf("asteroid-small-a", "asteroid-small-b"))),
  rocks2k: () => crowd(() => rocksOf(art, 2000)),
  rocks10k: () => crowd(() => rocksOf(art, 10_000)),
  terrainContact: () => measureTerrainContact(art),
  craterContact: () => measureCraterContact(art),
  script() {
    Reflect.deleteProperty(globalThis, "WebAssembly");
    return measureSwarm(swarmOf(art, COUNT));
  },
  ownColumns: () => measureSwarm(ownColumnsSwarmOf(art, 10_000)),
  still: () => measureScene(art, SCENES.still(art)),
  bullets: () => measureScene(art, SCENES.bullets(art)),
  giants: () => measureScene(art, SCENES.giants(art)),
  clusters: () => measureScene(art, SCENES.clusters(art)),
  line: () => measureScene(art, SCENES.line(art)),
  lattice: () => measureScene(art, SCENES.lattice(art)),
  movers100: () => measureMovers(art, 100),
  movers1000: () => measureMovers(art, 1000),
  turned: () => measureTurned(art),
  aligned: () => measureAligned(art),
  checkerboards: () => measureWorst(WORST_PAIRS.checkerboards),
  hatching: () => measureWorst(WORST_PAIRS.hatching),
  rings: () => measureWorst(WORST_PAIRS.rings),
  raycast: () => measureRaycast(art),
  craters: () => ({ ...measureCraters() }),
  craterMemory: () => ({ ...measureCraterMemory() }),
  garbage: () => measureGarbage(art),
  maskMemory: () => measureMaskMemory(art),
  ready: () => measureReady(art, readPng(path)),
  size: measureSize,
} satisfies Record<string, () => Figures | Promise<Figures>>;

export type MeasureName = keyof typeof MEASURES;

console.log(JSON.stringify(await MEASURES[name as MeasureName]()));
