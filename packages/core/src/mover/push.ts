// Pushing other colliders, and lifting those that ride on the mover.
//
// All that one shove moves goes the same way. So each collider has a gap, which is the share of the motion that passes
// before it is reached, and the nearest is cast next. The first thing that cannot move sets the limit for all.
//
//      [mover]-->[a]  [b]    #        gaps: a 0, b 0.3        limit: 0.8
//
// Nothing is written here. The shoves are offsets, at which the blockers see those colliders.

import { FilterData } from "../colliders/filter-data";
import { NO_SLOT } from "../colliders/rows";
import type { Motion } from "../geometry";
import { translate } from "../transform/placed";
import type { Blocker } from "./blockers";
import type { Character, Filter } from "./character";
import { GROUND_GAP, LEAST_MOTION, ROUNDING } from "./tuning";

export class Pusher {
  /** For feeling the ground ahead, of which what can be pushed is no part. */
  readonly seeThrough: Filter = (blocker) => (this.isPushed(blocker) ? false : undefined);
  private readonly filterData = new FilterData();

  /** `body` stands in for each collider that is shoved. `shoves` are by root, the nearest to the mover first. */
  constructor(
    private readonly character: Character,
    private readonly body: Character,
    readonly shoves: Map<number, Motion>,
  ) {}

  /** That of the mover's own family. */
  get root(): number {
    return this.character.blockers.root;
  }

  /** After a cast was stopped: pushes what stopped it, if that can be pushed. Returns whether anything gave way. */
  push(dx: number, dy: number): boolean {
    const { character, shoves } = this;
    const { settings } = character;
    const isMovable = (blocker: Blocker): boolean => this.isPushed(blocker);
    if (settings.push === 0 || !isMovable(character.stopper)) return false;
    const least = (LEAST_MOTION * character.pixel) / (Math.abs(dx) + Math.abs(dy));
    const { share, stopped, stair } = this.shove(dx, dy, isMovable);
    if (share > Math.min(least, 0.5)) return true;
    if (stopped === this.root || dy !== 0 || settings.maxSlope === 0) return false;

    // What a walker pushes goes up stairs of one pixel, as the walker does.
    const before = new Map(shoves);
    const lift = stair * this.shove(0, -stair, (blocker) => this.hasWeight(blocker), stopped).share;
    const lifted = [...shoves.keys()].filter((root) => shoves.get(root)?.dy !== before.get(root)?.dy);
    this.shove(dx, 0, isMovable);
    const isOver = Math.abs((shoves.get(stopped)?.dx ?? 0) - (before.get(stopped)?.dx ?? 0)) > least * Math.abs(dx);
    if (isOver) for (const root of lifted) this.shove(0, lift, () => false, root);
    else this.reset(before);
    return isOver;
  }

  /** The roots of the movers that stand on the character, or that its ground is about to bring it up against. */
  findRiders(): number[] | null {
    const { character } = this;
    const { ground, pointX, pointY } = character.previous;
    const { list, count } = character.blockers;
    const rise = ground === null ? 0 : Math.max(pointY - ground.driftY(pointX, pointY), 0);
    let riders: number[] | null = null;
    character.aim(0, -rise - GROUND_GAP * character.pixel);
    for (let i = 0; i < count; i++) {
      if (!list[i].box.meets(character.swept) || !this.hasWeight(list[i]) || character.overlaps(list[i])) continue;
      if (character.strikes(list[i])) riders = [...(riders ?? []), list[i].root];
    }
    return riders;
  }

  /**
   * The character has gone from its start to where it is as if the riders were not there, and they now make way. If they
   * cannot, this returns false, and leaves them lifted as far as they go, and the character at its start.
   */
  lift(riders: number[]): boolean {
    const { character } = this;
    const { x, y } = character;
    const isMovable = (blocker: Blocker): boolean => this.hasWeight(blocker) || this.isPushed(blocker);
    const isFree = (dx: number, dy: number): boolean => this.shove(dx, dy, isMovable, this.root, riders).share === 1;
    const isLifted = (): boolean => character.goTo(0, 0) && isFree(0, Math.min(y, 0));
    if (isLifted() && character.goTo(0, y) && isFree(x, 0) && character.goTo(x, y).overlapping() === null) return true;
    this.reset();
    isLifted();
    character.restart();
    return false;
  }

  /** Puts all that was shoved back, or where an earlier copy of the shoves has it. */
  reset(to?: ReadonlyMap<number, Motion>): void {
    if (this.shoves.size > 0) for (const root of this.shoves.keys()) this.place(root, to?.get(root));
  }

  place(root: number, shove: Motion | undefined): void {
    const { dx = 0, dy = 0 } = this.shoves.get(root) ?? {};
    this.character.blockers.shift(root, (shove?.dx ?? 0) - dx, (shove?.dy ?? 0) - dy);
    if (shove === undefined) this.shoves.delete(root);
    else this.shoves.set(root, shove);
  }

  /** Each solid collider of a family in turn, where it has been shoved to, among the blockers of its own last move. */
  *bodiesOf(root: number): Generator<Character> {
    const { body, filterData } = this;
    const { settings } = this.character;
    const { present, local } = body.blockers;
    const { colliders } = present;
    const { items, count } = colliders.partsOf(root);
    const { dx = 0, dy = 0 } = this.shoves.get(root) ?? {};
    for (const slot of [root, ...Array.from({ length: count }, (_, i) => items[i])].map((id) => colliders.slotOf(id))) {
      if (slot === NO_SLOT || present.isSensor(slot) || present.seeSolid(slot, body.placed, true) === null) continue;
      const state = body.previous.memory.stateOf(slot);
      const { oneWay } = state ?? settings;
      translate(local.enter(body.placed), dx, dy);
      body.blockers.begin({ layers: state?.layers }, oneWay, slot, root, colliders.readFilterData(slot, filterData));
      body.begin(slot, 0, { ...settings, stepHeight: 0 });
      body.oneWay.isOnGround = true;
      yield body;
    }
  }

  /** Moves all that `first` runs into. Returns the share of the motion that is free, whose cast set that, and a stair there. */
  private shove(dx: number, dy: number, isMovable: (blocker: Blocker) => boolean, first = this.root, only?: number[]) {
    const result = { share: 1, stopped: this.root, stair: 0 };
    const [gaps, done] = [new Map([[first, 0]]), new Map<number, number>()];
    const cast = (body: Character, root: number, gap: number): void => {
      const met = [this.root];
      const filter: Filter = (blocker) => {
        const { root: other, hasMoved, box } = blocker.collider;
        // A lift that has risen into a crate does not hold it. The crate steps out in its own move.
        const isBelow = blocker === body.previous.ground || 2 * box.minY > body.box.minY + body.box.maxY;
        if (met.includes(other) || (dy === 0 && hasMoved && isBelow && body.overlaps(blocker))) return false;
        return root === this.root && only?.includes(other) === false ? false : undefined;
      };
      if (root !== this.root && body.previous.state?.failure) result.share = Math.min(result.share, gap);
      while (gap < result.share) {
        const left = result.share - gap;
        const fraction = body.probe(dx * left, dy * left, filter);
        const [{ stopper, stair }, share] = [body, gap + left * fraction];
        if (fraction === 1) return;
        if (!isMovable(stopper)) return void Object.assign(result, { share, stopped: root, stair });
        met.push(stopper.root);
        if (!done.has(stopper.root)) gaps.set(stopper.root, Math.min(gaps.get(stopper.root) ?? 1, share));
      }
    };
    while (gaps.size > 0) {
      const [root, gap] = [...gaps].reduce((nearest, next) => (next[1] < nearest[1] ? next : nearest));
      if (gap >= result.share) break;
      gaps.delete(root);
      done.set(root, gap);
      for (const body of root === this.root ? [this.character] : this.bodiesOf(root)) cast(body, root, gap);
    }
    for (const [root, gap] of done) {
      const [share, shove] = [result.share - gap, this.shoves.get(root)];
      if (root === this.root || share * (Math.abs(dx) + Math.abs(dy)) < ROUNDING * this.character.pixel) continue;
      this.place(root, { dx: (shove?.dx ?? 0) + dx * share, dy: (shove?.dy ?? 0) + dy * share });
    }
    return result;
  }

  private isPushed({ collider, slot }: Blocker): boolean {
    return !collider.isOneWay && (this.body.blockers.rows.layers[slot] & this.character.settings.push) !== 0;
  }

  private hasWeight({ collider, root }: Blocker): boolean {
    const { blockers, previous } = this.body;
    return !collider.isOneWay && previous.memory.stateOf(blockers.present.colliders.slotOf(root))?.hasWeight === true;
  }
}
