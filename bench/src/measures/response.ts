// Contacts, areas, distances and sweeps of turned sprites. Times are microseconds a call.

import RAPIER from "@dimforge/rapier2d-compat";
import {
  contact,
  createContact,
  createHit,
  distance,
  fillCircle,
  type Motion,
  overlapArea,
  overlaps,
  type Placed,
  place,
  sweep,
} from "hitmask/core";
import { createRandom } from "../../../packages/demo/src/random";
import { compoundOf, convexHullOf, type Encounter, RapierPairs } from "../peers/rapier-shapes";
import type { Art } from "../scenes";
import { expectCount, type Figures, race } from "../timing";
import { cavesOf } from "./craters";
import { turnedCouples } from "./queries";

/** How much is timed: pairs in a round, and rounds. */
export interface Effort {
  pairs: number;
  rounds: number;
}

const EFFORT: Effort = { pairs: 1000, rounds: 20 };
const STILL: Motion = { dx: 0, dy: 0 };
/** Farther than two sprites whose boxes meet can be apart. */
const LONG_REACH = 1000;
const CRATER_RADIUS = 32;

const random = createRandom(6);
const touch = createContact();
const hit = createHit();

/** Draws until this many are kept. */
function gather(count: number, draw: () => Encounter, keeps: (a: Placed, b: Placed) => boolean): Encounter[] {
  const kept: Encounter[] = [];
  while (kept.length < count) {
    const encounter = draw();
    if (keeps(encounter.a, encounter.b)) kept.push(encounter);
  }
  return kept;
}

function twoSprites(art: Art): Encounter {
  const [{ a, b }] = turnedCouples(art, 1);
  return { a, b, motion: STILL };
}

function isShallow(a: Placed, b: Placed): boolean {
  const depth = contact(a, b, touch)?.depth ?? 0;
  return depth >= 1 && depth <= 4;
}

// Each of these has a loop of its own, so that none pays for a call site that has seen another.
function countContacts(encounters: readonly Encounter[]): number {
  let count = 0;
  for (const { a, b } of encounters) count += +(contact(a, b, touch) !== null);
  return count;
}

function countAreas(encounters: readonly Encounter[]): number {
  let count = 0;
  for (const { a, b } of encounters) count += +(overlapArea(a, b) > 0);
  return count;
}

function countDistances(encounters: readonly Encounter[]): number {
  let count = 0;
  for (const { a, b } of encounters) count += +(distance(a, b) < LONG_REACH);
  return count;
}

function countHits(encounters: readonly Encounter[]): number {
  let count = 0;
  for (const { a, b, motion } of encounters) count += +(sweep(a, motion, b, hit) !== null);
  return count;
}

function microsecondsEach(times: Figures, calls: number): Figures {
  return Object.fromEntries(Object.entries(times).map(([name, time]) => [name, (1000 * time) / calls]));
}

/** `rapier` has convex hulls, which meet more often than pixels do. `rapierPixels` has the pixels, as boxes. */
async function againstRapier(
  encounters: readonly Encounter[],
  ours: (encounters: readonly Encounter[]) => number,
  theirs: (pairs: RapierPairs) => number,
  rounds: number,
): Promise<Figures> {
  await RAPIER.init();
  const [hulls, pixels] = [convexHullOf, compoundOf].map((shaper) => new RapierPairs(encounters, shaper));
  const count = ours(encounters);
  const times = race({
    rounds,
    contestants: {
      hitmask: () => expectCount("Answers of hitmask", ours(encounters), count),
      rapier: () => expectCount("Answers for Rapier's hulls", theirs(hulls), count, 0.25),
      rapierPixels: () => expectCount("Answers for Rapier's boxes", theirs(pixels), count, 0.05),
    },
  });
  hulls.free();
  pixels.free();
  return microsecondsEach(times, encounters.length);
}

/** Pairs that are 1 to 4 pixels deep. */
export function measureShallowContact(art: Art, { pairs, rounds } = EFFORT): Promise<Figures> {
  const encounters = gather(pairs, () => twoSprites(art), isShallow);
  return againstRapier(encounters, countContacts, (peer) => peer.countContacts(0), rounds);
}

/** Pairs that touch, at any depth. */
export function measureContact(art: Art, { pairs, rounds } = EFFORT): Promise<Figures> {
  const encounters = gather(pairs, () => twoSprites(art), overlaps);
  return againstRapier(encounters, countContacts, (peer) => peer.countContacts(0), rounds);
}

/** Pairs that touch. Rapier has no area, so it finds their contacts. */
export function measureOverlapArea(art: Art, { pairs, rounds } = EFFORT): Promise<Figures> {
  const encounters = gather(pairs, () => twoSprites(art), overlaps);
  return againstRapier(encounters, countAreas, (peer) => peer.countContacts(0), rounds);
}

/** Pairs that are apart, though their boxes meet. */
export function measureDistance(art: Art, { pairs, rounds } = EFFORT): Promise<Figures> {
  const areApart = (a: Placed, b: Placed): boolean => !overlaps(a, b);
  const encounters = gather(pairs, () => twoSprites(art), areApart);
  return againstRapier(encounters, countDistances, (peer) => peer.countContacts(LONG_REACH), rounds);
}

/** The first of a pair comes from 200 pixels away, to where their boxes meet. */
export function measureSweep(art: Art, { pairs, rounds } = EFFORT): Promise<Figures> {
  const encounters = turnedCouples(art, pairs).map(({ a, b }) => {
    const angle = random(0, 2 * Math.PI);
    const motion = { dx: 200 * Math.cos(angle), dy: 200 * Math.sin(angle) };
    const rotation = Math.atan2(a.matrix.b, a.matrix.a);
    return { a: place(a.mask, { x: a.x - motion.dx, y: a.y - motion.dy, rotation }), b, motion };
  });
  return againstRapier(encounters, countHits, (peer) => peer.countHits(), rounds);
}

/** Turned sprites that are 1 to 4 pixels deep in the wall of a cave, anywhere in a terrain of 4096×2048. */
function spritesInCaves({ sheet, frames }: Art, count: number): Encounter[] {
  const b = place(cavesOf(4096, 2048));
  const draw = (): Encounter => {
    const mask = sheet.frames[frames[Math.floor(random(0, frames.length))]];
    const pose = { x: random(0, 4096), y: random(0, 2048), rotation: random(0, 2 * Math.PI) };
    // Most places are deep in the rock, so each is moved to the nearest surface.
    const { normalX = 0, normalY = 0, depth = 0 } = contact(place(mask, pose), b, touch) ?? {};
    const move = depth - random(1, 4);
    return { a: place(mask, { ...pose, x: pose.x + normalX * move, y: pose.y + normalY * move }), b, motion: STILL };
  };
  return gather(count, draw, isShallow);
}

/** Shallow contacts of a sprite with the `terrain`, and of two `ships`. */
export function measureTerrainContact(art: Art, { pairs, rounds } = EFFORT): Figures {
  const inCaves = spritesInCaves(art, pairs);
  const ships = gather(pairs, () => twoSprites(art), isShallow);
  const times = race({
    rounds,
    contestants: {
      terrain: () => expectCount("Contacts with the terrain", countContacts(inCaves), pairs),
      ships: () => expectCount("Contacts of ships", countContacts(ships), pairs),
    },
  });
  return microsecondsEach(times, pairs);
}

/**
 * A `crater` beside a sprite that touches the terrain, and then its contact. Each crater is dug inside a disc of
 * rock that is put there first, untimed, with a contact that brings the search data up to date.
 */
export function measureCraterContact(art: Art, { pairs, rounds } = EFFORT): Figures {
  const inCaves = spritesInCaves(art, pairs);
  const circle = { x: 0, y: 0, radius: CRATER_RADIUS };
  let [{ a, b }] = inCaves;
  let next = 0;
  const times = race({
    rounds: Math.ceil((pairs * rounds) / 10),
    before() {
      ({ a, b } = inCaves[next++ % pairs]);
      const { x, y, normalX, normalY } = contact(a, b, touch) ?? touch;
      circle.x = x - normalX * (CRATER_RADIUS + 8);
      circle.y = y - normalY * (CRATER_RADIUS + 8);
      fillCircle(b.mask, circle, true);
      contact(a, b, touch);
    },
    contestants: {
      crater() {
        fillCircle(b.mask, circle, false);
        contact(a, b, touch);
      },
    },
  });
  return microsecondsEach(times, 1);
}
