import type { World } from "bitecs";
import { type CollisionEvents, Phase } from "hitmask/core";
import { addComponent, entityExists, hasComponent, removeComponent } from "./bitecs";
import type { Collisions } from "./collisions";
import type { Hooks, Watch } from "./hooks";
import type { SnapshotState } from "./snapshot-state";

/** Keeps a component of the game's on exactly the entities that touch something. */
export class Tagger {
  private readonly tagged: Watch;
  /** By entity: the last update at which it touched something. */
  private readonly touchedAt: number[] = [];
  private updates = 0;
  /** The changes are listed before any is made, since the game's observers run in them and may remove entities. */
  private readonly toTag: number[] = [];
  private readonly toUntag: number[] = [];

  constructor(
    private readonly world: World,
    hooks: Hooks,
    private readonly tag: object,
  ) {
    this.tagged = hooks.watch([tag]);
  }

  update(events: CollisionEvents, collisions: Collisions): void {
    const { toTag, toUntag, touchedAt } = this;
    const now = ++this.updates;
    toTag.length = 0;
    toUntag.length = 0;
    for (let index = 0; index < events.count; index++) {
      if (events.phase[index] === Phase.End) continue;
      this.noteTouching(events.a[index]);
      this.noteTouching(events.b[index]);
    }
    for (const eid of this.tagged.query.dense) if (touchedAt[eid] !== now) toUntag.push(eid);

    for (const eid of toUntag) this.removeTag(eid);
    for (const eid of toTag) if (!collisions.hasLeft(eid)) this.addTag(eid);
  }

  /** After the state has its departures. */
  save({ leftSince, leftTagged }: SnapshotState): void {
    for (const eid of leftSince.keys()) if (hasComponent(this.world, eid, this.tag)) leftTagged.add(eid);
  }

  restore(events: CollisionEvents, collisions: Collisions, { leftSince, leftTagged }: SnapshotState): void {
    this.update(events, collisions);
    for (const eid of leftSince.keys()) {
      if (leftTagged.has(eid)) this.addTag(eid);
      else this.removeTag(eid);
    }
  }

  clear(): void {
    for (const eid of Array.from(this.tagged.query.dense)) this.removeTag(eid);
  }

  private noteTouching(eid: number): void {
    const { touchedAt, updates } = this;
    while (touchedAt.length <= eid) touchedAt.push(0);
    if (touchedAt[eid] !== updates && !this.tagged.has(eid)) this.toTag.push(eid);
    touchedAt[eid] = updates;
  }

  /** A restored snapshot may name entities that this world does not have. */
  private addTag(eid: number): void {
    if (entityExists(this.world, eid)) addComponent(this.world, eid, this.tag);
  }

  private removeTag(eid: number): void {
    if (hasComponent(this.world, eid, this.tag)) removeComponent(this.world, eid, this.tag);
  }
}
