// What a move leaves behind: the hits that it lists and, for a continuous mover, the way that it took.

import type { Corners } from "../continuous/corners";
import { SpaceHit } from "../queries/hit";
import type { View } from "./view";

/** On a long walk, a face that comes again is among this many of the last. */
const RECENT_HITS = 8;

export class Track {
  /** It takes no note of a move that is only tried. */
  isPaused = false;
  private hits: SpaceHit[] = [];
  private isContinuous = false;
  /** x and y in the view, at each corner after the start. */
  private readonly corners: number[] = [];
  private readonly met = new Set<number>();

  begin(isContinuous: boolean): void {
    this.hits = [];
    this.isPaused = false;
    this.isContinuous = isContinuous;
    if (!isContinuous) return;
    this.corners.length = 0;
    this.met.clear();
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
    if (this.isContinuous) this.met.add(id);
  }

  /** The body has come to a place that it will not take back. */
  pass({ x, y }: { x: number; y: number }): void {
    if (!this.isContinuous || this.isPaused) return;
    const { corners } = this;
    const { length } = corners;
    const isLevelOn = length >= 4 && y === corners[length - 1] && y === corners[length - 3];
    if (isLevelOn && (x - corners[length - 2]) * (corners[length - 2] - corners[length - 4]) >= 0)
      corners[length - 2] = x;
    else if (x !== (corners[length - 2] ?? 0) || y !== (corners[length - 1] ?? 0)) corners.push(x, y);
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

  addTo(way: Corners, view: View): void {
    const { corners } = this;
    way.points.push(view.originX, view.originY);
    for (let i = 0; i < corners.length; i += 2) {
      way.points.push(
        view.originX + view.worldX(corners[i], corners[i + 1]),
        view.originY + view.worldY(corners[i], corners[i + 1]),
      );
    }
    for (const id of this.met) way.blockers.add(id);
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
