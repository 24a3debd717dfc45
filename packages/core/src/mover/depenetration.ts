// Stepping out of the blockers that a move begins in. Places are tried along the four axes, and then on growing squares,
// until none that is left could be nearer. Each free one is cast back until it touches, and counts if it is on the
// mover's own side. Only the blockers' pixels matter, not their cut.
//
// The own side: each sample point that was free at the last move has a clear way from there to its new place.
// A blocker that has moved takes the old place along, so a point that a press has passed over is still under the press.
//
//        o   o   o                      o: a sample
//     ===============  press            Out by the top, the lower samples would cross the press.
//        o   o   o                      Out by the bottom, all of them would cross the floor.
//     ###############  floor

import type { Point } from "../geometry";
import { ROW_X, ROW_Y } from "../layout";
import { MAX_POSITION } from "../limits";
import { isSolid, UNIT_SQUARE } from "../mask/mask";
import { containsPoint } from "../pairwise/contains";
import { lengthOf, xOf, yOf } from "../transform/matrix";
import type { Placed } from "../transform/placed";
import type { Blocker } from "./blockers";
import { CastShape } from "./cast-shape";
import type { Character, Filter } from "./character";
import type { MoverState } from "./memory";
import { Edge } from "./one-way";
import * as T from "./tuning";
import type { Walk } from "./walk";

/** A point of the mover where it began the move, and where it was last free. */
interface Sample extends Point {
  fromX: number;
  fromY: number;
  isOuter: boolean;
}

const STILL_ONLY: Filter = ({ collider }) => (collider.hasMoved ? false : undefined);

export class Depenetration {
  /** What it stepped out of, or is stuck in. */
  readonly inside = new Set<Blocker>();
  /** For the mover's state, after a search that failed. */
  failure: MoverState["failure"] = null;
  private startX = 0;
  private startY = 0;
  /** The blocker that it is in, the finer of the two's pixels, and the blocker that last spoilt a place. */
  private blocker!: Blocker;
  private pixel = 1;
  private culprit!: Blocker;
  /** The shortest way so far, or else how long one may be. */
  private best: Point | null = null;
  private length = 0;
  /** For a mover that is crushed already: the way that the press goes. It is not squeezed out to the side any more. */
  private press: Point | null = null;
  private usesPast = false;
  private samples: Sample[] | null = null;
  private readonly dot = new CastShape();
  /** The one-way edges that it was above are solid, and no others block. */
  private readonly filter: Filter = (blocker) =>
    blocker instanceof Edge ? this.character.oneWay.holds(blocker, this.startX, this.startY) : true;

  constructor(
    private readonly character: Character,
    private readonly walk: Walk,
  ) {}

  /** Returns whether it has freed the character. */
  run(): boolean {
    const { character, inside } = this;
    const { previous } = character;
    const isOvertaken = previous.isDisturbed && !previous.state?.failure && !this.goAhead();
    this.startX = character.x;
    this.startY = character.y;
    this.failure = isOvertaken ? { slots: [], scene: [] } : null;
    const mayHaveSunk = previous.isDisturbed || previous.hasNewFrame || previous.shiftY > 0;
    if (isOvertaken || character.overlapping(mayHaveSunk ? this.filter : undefined) === null) return !isOvertaken;

    const overlapped = new Set<Blocker>();
    this.blocker = this.culprit = character.overlapping(this.filter, overlapped) as Blocker;
    for (const blocker of overlapped) inside.add(blocker);
    this.pixel = Math.max(Math.min(character.pixel, this.blocker.pixel), character.size / 1024);
    const limit = Math.min(this.limitFor([...overlapped]), MAX_POSITION) + T.SKIN * T.SKIN * this.pixel;
    this.failure = previous.state?.failure ?? null;
    const known = this.failure?.scene ?? [];
    const scene = this.failure && this.sceneOf(limit, this.failure.slots);
    if (scene?.length === known.length && scene.every((value, i) => value === known[i])) return false;

    const best = this.searchAfresh(limit) ?? this.search(limit, previous.isKnown);
    character.goTo(this.startX, this.startY);
    const { pool, loaded } = character.blockers;
    const slots = pool.filter(({ wasGathered }, i) => i < loaded && wasGathered).map(({ slot }) => slot);
    if (best === null) this.failure = { slots, scene: this.sceneOf(limit, slots) };
    else character.stepTo(best.x, best.y);
    return best !== null;
  }

  /** A solid that has gone deep into the mover, or right through, pushes it ahead. Returns false if one is through, and there is no room. */
  private goAhead(): boolean {
    const { character } = this;
    const { blockers, previous, box } = character;
    const [lastX, lastY] = [(box.minX + box.maxX) / 2 - previous.shiftX, (box.minY + box.maxY) / 2 - previous.shiftY];
    const moved = blockers.pool.filter(({ hasMoved, isOneWay }, i) => i < blockers.loaded && hasMoved && !isOneWay);
    for (const blocker of moved.sort((p, q) => p.id - q.id)) {
      const { x, y } = character;
      const [dx, dy] = [blocker.driftX(lastX, lastY) - lastX, blocker.driftY(lastX, lastY) - lastY];
      if (!this.hasPassed(blocker, dx, dy)) continue;
      // It comes back from where the solid would have taken it, to the solid's front.
      const [backX, backY] = [x + previous.shiftX - dx, y + previous.shiftY - dy];
      const isFree = !character.goTo(x - backX, y - backY).overlaps(blocker);
      const share = (isFree ? character.probe(backX, backY, (other) => other === blocker) : 0) - 1;
      const [aheadX, aheadY] = [backX * share, backY * share];
      const isAllowed = lengthOf(aheadX, aheadY) <= (character.settings.maxPushOut ?? Infinity);
      const isAhead = isAllowed && character.goTo(x, y).advance(aheadX, aheadY, STILL_ONLY) === 1;
      this.inside.add(blocker);
      if (!isAhead && !character.goTo(x, y).overlaps(blocker)) return false;
    }
    return true;
  }

  /** `dx` and `dy` are the blocker's motion at the mover's last place. */
  private hasPassed(blocker: Blocker, dx: number, dy: number): boolean {
    const { box, blockers, previous, x, y } = this.character;
    const length = lengthOf(dx, dy);
    const thickness = Math.min(box.maxX - box.minX, box.maxY - box.minY);
    // In a sharp turn, its straight line would cut corners that it went round. So would that of another mover.
    if (2 * length < thickness || length * lengthOf(blocker.drift.a - 1, blocker.drift.b) > thickness) return false;
    const mover = previous.memory.stateOf(blocker.slot);
    if (mover?.placed.x === blocker.row[ROW_X] && mover.placed.y === blocker.row[ROW_Y]) return false;
    if (!blockers.includes(blocker)) return false;
    this.usesPast = true;
    return this.sample().some((sample) => {
      const dot = this.dotAt(sample, blocker);
      if (sample.isOuter || dot.overlaps(blocker) || reaches(dot, sample.fromX, sample.fromY, blocker)) return false;
      return !reaches(dot, sample.x + x, sample.y + y, blocker);
    });
  }

  /** The longest way out. What has moved into the mover pushes it no more than twice as far as it came, plus a pixel. */
  private limitFor(overlapped: Blocker[]): number {
    const { box, size, pixel, previous, settings } = this.character;
    const presses = overlapped.filter(({ hasMoved }) => hasMoved);
    this.press = null;
    const isPressed = presses.length > 0 && overlapped.every(({ isKnown }) => isKnown);
    if (settings.maxPushOut !== undefined) return settings.maxPushOut;
    if (!isPressed) return Math.max(2 * size, T.LEAST_PUSH_OUT * pixel);
    let growth = previous.hasNewFrame ? previous.lastFrame().box.growthTo(box) : -1;
    let came = { x: 0, y: 0 };
    for (const blocker of presses) {
      growth = Math.max(growth, blocker.growth);
      for (let corner = 0; corner < 4; corner++) {
        const [x, y] = [corner & 1 ? box.maxX : box.minX, corner & 2 ? box.maxY : box.minY];
        const motion = { x: blocker.driftX(x, y) - x, y: blocker.driftY(x, y) - y };
        if (lengthOf(motion.x, motion.y) > lengthOf(came.x, came.y)) came = motion;
      }
    }
    const length = lengthOf(came.x, came.y);
    if (previous.state?.failure && length > 0) this.press = { x: came.x / length, y: came.y / length };
    // A new frame of either may have come farther than its box shows, as by a limb.
    const change = lengthOf(previous.shiftX, previous.shiftY) + (growth < 0 ? 0 : growth + size / 4);
    return 2 * (length + change) + pixel;
  }

  /** All that a search from here among these colliders depends on, with how many the mover is in. */
  private sceneOf(limit: number, slots: number[]): unknown[] {
    const { blockers, placed, x, y } = this.character;
    const scene: unknown[] = [limit, x, y, this.inside.size, ...Object.values(blockers.local)];
    const add = ({ mask, matrix: m }: Placed, isOneWay: boolean): number =>
      scene.push(mask, mask.version, isOneWay, m.a, m.b, m.c, m.d, m.e, m.f);
    add(placed, false);
    for (const slot of slots) {
      const blocker = blockers.rows.ids[slot] >= 0 ? blockers.at(slot) : null;
      if (blocker !== null && blockers.includes(blocker)) add(blocker.placed, blocker.isOneWay);
    }
    return scene;
  }

  /** A mover that the game has put down clear of its last place stays there, unless that is on through what it ran into. */
  private searchAfresh(limit: number): Point | null {
    const { box, previous } = this.character;
    const { shiftX, shiftY } = previous;
    const isClear = Math.abs(shiftX) >= box.maxX - box.minX || Math.abs(shiftY) >= box.maxY - box.minY;
    const best = isClear ? this.search(limit, false) : null;
    const onward = best === null ? 0 : (best.x - this.startX) * shiftX + (best.y - this.startY) * shiftY;
    return 2 * onward < this.length * lengthOf(shiftX, shiftY) ? best : null;
  }

  private search(limit: number, usesPast: boolean): Point | null {
    const { pixel } = this;
    this.usesPast = usesPast;
    this.best = this.samples = null;
    this.length = limit;
    const up = this.searchAxis(0, -1);
    const rise = this.length;
    if (up !== null && this.prefersUp(rise, 0)) return up;
    this.searchAxis(-1, 0);
    this.searchAxis(1, 0);
    this.searchAxis(0, 1);
    for (let radius = pixel / 8, last = 0; last < this.length - T.SKIN * T.SKIN * pixel; ) {
      this.searchSquare(radius);
      last = radius;
      radius += Math.max(Math.min(radius, pixel), radius * T.SQUARE_GROWTH);
    }
    return up !== null && this.prefersUp(rise, this.length) ? up : this.best;
  }

  /** Going up moves no walker along a slope, and keeps it on a ledge. So up wins unless it is much the longer way. */
  private prefersUp(rise: number, shortest: number): boolean {
    const { character, pixel, blocker } = this;
    const { previous, settings } = character;
    if (blocker.isOneWay || settings.maxSlope === 0) return blocker.isOneWay;
    if (rise <= 1.5 * shortest + (1 + T.SKIN * T.SKIN) * pixel) return true;
    if (!previous.wasGrounded || !previous.hasNewFrame) return false;
    const growth = Math.max(character.box.maxY - previous.lastFrame().box.maxY, 0);
    const climb =
      Math.abs(previous.state?.lean ?? 0) > T.LEAST_LEAN ? shortest / this.walk.cosine + 2 * blocker.pixel : 0;
    return rise <= growth + Math.max(Math.min(climb, 4 * (shortest + pixel)), settings.stepHeight) + T.SKIN * pixel;
  }

  private searchAxis(dx: number, dy: number): Point | null {
    const { pixel } = this;
    const growth = this.blocker.isUpright ? T.AXIS_GROWTH : T.SQUARE_GROWTH;
    for (let distance = pixel / 2, last = 0; last < this.length; distance += Math.max(pixel, distance * growth)) {
      if (this.tryPlace(dx * distance, dy * distance)) break;
      last = distance;
    }
    return this.best;
  }

  /** A place that could not be a good deal better than the best so far is drawn in until it could. */
  private searchSquare(radius: number): void {
    const places = Math.min(Math.ceil(radius / this.pixel - T.SKIN), T.MAX_PLACES / (this.blocker.isUpright ? 1 : 2));
    for (let side = 0, x = 0, y = -1; side < 4; side++, [x, y] = [y, 0 - x]) {
      for (let i = -places; i < places; i++) {
        const along = (radius * i) / places;
        const share = Math.min((this.length * (this.best ? T.WORTH_TRYING : 1)) / lengthOf(radius, along), 1);
        const isNew = share * (1 + T.SQUARE_GROWTH) * radius + this.pixel > radius;
        if (isNew) this.tryPlace(share * (x * radius - y * along), share * (y * radius + x * along));
      }
    }
  }

  /** Returns whether the place is free, or the one beside it at which the two's pixels line up. */
  private tryPlace(dx: number, dy: number): boolean {
    const { character, blocker, startX, startY, filter, press, pixel } = this;
    character.goTo(startX + dx, startY + dy);
    if (!this.isFree()) {
      const [gridX, gridY] = [character.toGridOf(blocker, dx, 0), character.toGridOf(blocker, 0, dy)];
      character.goTo(character.x + gridX, character.y + gridY);
      if ((gridX === 0 && gridY === 0) || !this.isFree()) return false;
    }
    // Casts at turned pixels cost the most, so a place off the axes must first show that it is worth one.
    const isSlanting = dx !== 0 && dy !== 0;
    if (isSlanting && !blocker.isUpright && !this.isOnOwnSide()) return true;
    const { legsEnd } = character;
    character.advance(startX - character.x, startY - character.y, filter);
    if (isSlanting && blocker.isUpright) character.advance(startX - character.x, 0, filter);
    if (isSlanting && blocker.isUpright) character.advance(0, startY - character.y, filter);
    character.legsEnd = legsEnd;
    const { x, y } = character;
    const length = lengthOf(x - startX, y - startY);
    if (length >= this.length - (this.best ? T.SKIN * pixel : 0)) return true;
    const isSqueezed = press && 2 * ((x - startX) * press.x + (y - startY) * press.y) < length - pixel;
    if (!isSqueezed && this.isFree() && this.isOnOwnSide()) [this.best, this.length] = [{ x, y }, length];
    return true;
  }

  /** Most places are spoilt by what spoilt the last, by another at hand, or by what lies at their middle. None needs a wide gathering. */
  private isFree(): boolean {
    const { character } = this;
    const { blockers, box, swept, x, y } = character;
    const spoils = (blocker: Blocker): boolean => !blocker.isOneWay && character.overlaps(blocker);
    const atHand = (): Blocker | undefined => blockers.list.find((blocker, i) => i < blockers.count && spoils(blocker));
    let found = spoils(this.culprit) ? this.culprit : atHand();
    character.aim(0, 0);
    if (found === undefined && !blockers.covers(swept, 0.5)) {
      const [middleX, middleY] = [x + (box.minX + box.maxX) / 2, y + (box.minY + box.maxY) / 2];
      blockers.gather(swept.set(middleX, middleY, middleX, middleY), character.slack);
    }
    found ??= atHand() ?? character.overlapping(this.filter) ?? undefined;
    this.culprit = found ?? this.culprit;
    return found === undefined;
  }

  private isOnOwnSide(): boolean {
    const { character, startX, startY } = this;
    const { box, x, y } = character;
    character.look(startX - x, startY - y);
    const solids = character.blockers.list.filter(({ isOneWay }, i) => i < character.blockers.count && !isOneWay);
    this.samples ??= this.freeSamples(solids);
    // On a short way, the outer ones would only catch on the corners of pixels. On a long one they keep it out of holes.
    const way = Math.max(Math.abs(x - startX), Math.abs(y - startY));
    const inner = this.samples.filter(({ isOuter }) => !isOuter);
    const isShort = inner.length > 0 && 2.01 * way < Math.min(box.maxX - box.minX, box.maxY - box.minY);
    const samples = isShort ? inner : this.samples;
    // A straight line would cut the corner of a press that it steps out from under, so it may also go across first, or last.
    const isOpen = (route: number, sample: Sample, blocker: Blocker): boolean => {
      const dot = this.dotAt(sample, blocker);
      const [viaX, viaY] = [route === 1 ? sample.x + x : dot.x, route === 2 ? sample.y + y : dot.y];
      return reaches(dot, viaX, viaY, blocker) && reaches(dot.goTo(viaX, viaY), sample.x + x, sample.y + y, blocker);
    };
    return [0, 1, 2].some((route) => samples.every((sample) => solids.every((solid) => isOpen(route, sample, solid))));
  }

  /** Of samples on both sides of a wall, those count that the middle one sees. Without a past, that is most of them. */
  private freeSamples(solids: Blocker[]): Sample[] {
    const free = this.sample().filter((sample) => solids.every((solid) => !this.dotAt(sample, solid).overlaps(solid)));
    const middle = middleOf(free);
    const sees = (sample: Sample, blocker: Blocker): boolean => {
      const { x, y } = this.dotAt(sample, blocker);
      return reaches(this.dotAt(middle, blocker), x, y, blocker);
    };
    return free.filter((sample) => solids.every((blocker) => sees(sample, blocker)));
  }

  /** With the past, the points that its last frame had too. If there are none, the middle of one frame stands for that of the other. */
  private sample(): Sample[] {
    const { placed, pixel, previous } = this.character;
    const { dot, usesPast } = this;
    dot.placed.mask = UNIT_SQUARE;
    dot.placed.matrix.assign(2 * T.SKIN * pixel, 0, 0, 2 * T.SKIN * pixel, -T.SKIN * pixel, -T.SKIN * pixel);
    dot.measure();
    const all = samplesOf(placed);
    const [dx, dy] = usesPast ? [-previous.shiftX, -previous.shiftY] : [0, 0];
    const from = (sample: Sample, { x, y }: Point): Sample => ({ ...sample, fromX: x + dx, fromY: y + dy });
    const last = usesPast && previous.hasNewFrame ? previous.lastFrame() : null;
    const shared = all.filter(({ x, y }) => last === null || containsPoint(last.placed, x, y));
    if (shared.length > 0 || last === null || last.isVoid) return shared.map((sample) => from(sample, sample));
    return [from(middleOf(all), middleOf(samplesOf(last.placed)))];
  }

  /** The dot, where a sample was last free as a blocker sees it. Casts have taken it safely past those that are still. */
  private dotAt({ fromX: x, fromY: y }: Sample, blocker: Blocker): CastShape {
    if (this.usesPast && blocker.hasMoved) return this.dot.goTo(blocker.driftX(x, y), blocker.driftY(x, y));
    const isShifted = this.usesPast && this.character.previous.isShifted;
    return isShifted ? this.dot.goTo(x, y) : this.dot.goTo(x + this.startX, y + this.startY);
  }
}

function reaches(dot: CastShape, x: number, y: number, blocker: Blocker): boolean {
  if (Math.abs(x - dot.x) + Math.abs(y - dot.y) < dot.slack) return true;
  dot.aim(x - dot.x, y - dot.y);
  return !dot.strikes(blocker);
}

/** The solid points of a grid. So that a thin or hollow mask has some too, a row's outer points move in to its ends. */
function samplesOf({ mask, matrix }: Placed): Sample[] {
  const { left, top, right, bottom } = mask.tree.root;
  const samples: Sample[] = [];
  for (let j = 0; j <= T.SAMPLE_GAPS; j++) {
    const v = top + T.SAMPLE_INSET + ((bottom - top - 2.1 * T.SAMPLE_INSET) * j) / T.SAMPLE_GAPS;
    let [first, last] = [left, right - 1];
    while (first < right && !isSolid(mask, first, v)) first++;
    while (last > first && !isSolid(mask, last, v)) last--;
    for (let i = 0; i <= T.SAMPLE_GAPS; i++) {
      const u = first + T.SAMPLE_INSET + ((last + 1 - first - 2.1 * T.SAMPLE_INSET) * i) / T.SAMPLE_GAPS;
      const isOuter = i % T.SAMPLE_GAPS === 0 || j % T.SAMPLE_GAPS === 0;
      const [x, y] = [xOf(matrix, u, v), yOf(matrix, u, v)];
      if (isSolid(mask, u, v)) samples.push({ x, y, fromX: x, fromY: y, isOuter });
    }
  }
  return samples;
}

/** The sample nearest to the mean of all. */
function middleOf(samples: Sample[]): Sample {
  const x = samples.reduce((sum, sample) => sum + sample.x, 0) / samples.length;
  const y = samples.reduce((sum, sample) => sum + sample.y, 0) / samples.length;
  const distanceOf = (sample: Sample): number => Math.abs(sample.x - x) + Math.abs(sample.y - y);
  return samples.reduce((best, sample) => (distanceOf(sample) < 0.999 * distanceOf(best) ? sample : best), samples[0]);
}
