// What a move leaves behind: the hits that it lists, and the way that it took.
//
// Every sweep that the body makes is noted as a leg, also those that it takes back. The way is found at the end, by
// following the legs back from where the body is.

import type { Way } from "../continuous/move-log";
import type { Point } from "../geometry";
import { IntList, withRoom } from "../lists";
import { SpaceHit } from "../queries/hit";
import type { View } from "./view";

/** On a long walk, a face that comes again is among this many of the last. */
const RECENT_HITS = 8;

/** A leg is where it began and ended in the view, and the id of what stopped it or NO_ID. */
const LEG_SIZE = 5;
export const NO_ID = -1;

export class Track {
  /** It takes no note of a move that is only tried. */
  isPaused = false;
  private hits: SpaceHit[] = [];
  private legs = new Float64Array(0);
  private length = 0;
  /** Blockers that stopped no leg: what carried it, and what it stepped out of. */
  private readonly met = new IntList();

  begin(): void {
    this.hits = [];
    this.isPaused = false;
    this.length = this.met.count = 0;
  }

  get hitCount(): number {
    return this.hits.length;
  }

  noteHit(hit: SpaceHit, fraction: number): void {
    const { hits } = this;
    if (this.isPaused) return;
    for (let i = Math.max(hits.length - RECENT_HITS, 0); i < hits.length; i++) {
      const { id, faceNormalX, faceNormalY } = hits[i];
      if (id === hit.id && faceNormalX === hit.faceNormalX && faceNormalY === hit.faceNormalY) return;
    }
    const noted = copyHit(hit, new SpaceHit());
    noted.fraction = fraction;
    if (hits.length === 0) this.hits = [noted];
    else hits.push(noted);
  }

  meet(id: number): void {
    this.met.push(id);
  }

  /** The body has just come from there. */
  noteLeg(fromX: number, fromY: number, to: Point, stopper: number): void {
    const at = this.length;
    this.length += LEG_SIZE;
    if (this.length > this.legs.length) this.legs = withRoom(this.legs, this.length);
    const { legs } = this;
    legs[at] = fromX;
    legs[at + 1] = fromY;
    legs[at + 2] = to.x;
    legs[at + 3] = to.y;
    legs[at + 4] = stopper;
  }

  hitsInWorld(view: View): SpaceHit[] {
    for (let i = 0; i < this.hits.length; i++) {
      const hit = this.hits[i];
      const { x, y, normalX, normalY, faceNormalX, faceNormalY } = hit;
      hit.x = view.originX + view.worldX(x, y);
      hit.y = view.originY + view.worldY(x, y);
      hit.normalX = view.worldX(normalX, normalY);
      hit.normalY = view.worldY(normalX, normalY);
      hit.faceNormalX = view.worldX(faceNormalX, faceNormalY);
      hit.faceNormalY = view.worldY(faceNormalX, faceNormalY);
    }
    return this.hits;
  }

  /** Places that are within `rounding` of each other are one. */
  addTo(way: Way, view: View, { x, y }: Point, rounding: number): void {
    const { legs, met } = this;
    const corners = [y, x];
    for (let at = this.length - LEG_SIZE; at >= 0; at -= LEG_SIZE) {
      if (Math.abs(legs[at + 2] - x) + Math.abs(legs[at + 3] - y) > rounding) continue;
      [x, y] = [legs[at], legs[at + 1]];
      corners.push(y, x);
      if (legs[at + 4] !== NO_ID) way.blockers.add(legs[at + 4]);
    }
    corners.push(0, 0);
    for (let i = corners.length - 1; i > 0; i -= 2) {
      way.add(
        view.originX + view.worldX(corners[i], corners[i - 1]),
        view.originY + view.worldY(corners[i], corners[i - 1]),
      );
    }
    for (let i = 0; i < met.count; i++) way.blockers.add(met.items[i]);
    for (const { id } of this.hits) way.blockers.add(id);
  }
}

export function copyHit(from: SpaceHit, to: SpaceHit): SpaceHit {
  to.id = from.id;
  to.x = from.x;
  to.y = from.y;
  to.normalX = from.normalX;
  to.normalY = from.normalY;
  to.faceNormalX = from.faceNormalX;
  to.faceNormalY = from.faceNormalY;
  return to;
}
