import { addComponent, hasComponent, query, removeComponent, type World } from "bitecs";
import { type CollisionEvents, Phase } from "hitmask/core";
import type { Collisions } from "./collisions";

/** Keeps a component of the game's on exactly the entities that touch something. */
export class Tagger {
  /** By entity: the last update at which it touched something. */
  private readonly touchedAt: number[] = [];
  private updates = 0;

  constructor(
    private readonly world: World,
    private readonly tag: object,
  ) {}

  /** The game's observers run in here, and may remove entities. */
  update(events: CollisionEvents, collisions: Collisions): void {
    const { world, tag, touchedAt } = this;
    const now = ++this.updates;
    const untagged: number[] = [];
    const touch = (eid: number): void => {
      while (touchedAt.length <= eid) touchedAt.push(0);
      if (touchedAt[eid] !== now && !hasComponent(world, eid, tag)) untagged.push(eid);
      touchedAt[eid] = now;
    };
    for (let index = 0; index < events.count; index++) {
      if (events.phase[index] === Phase.End) continue;
      touch(events.a[index]);
      touch(events.b[index]);
    }
    const parted = (query(world, [tag]) as readonly number[]).filter((eid) => touchedAt[eid] !== now);
    for (const eid of parted) if (hasComponent(world, eid, tag)) removeComponent(world, eid, tag);
    for (const eid of untagged) if (!collisions.hasLeft(eid)) addComponent(world, eid, tag);
  }

  clear(): void {
    for (const eid of Array.from(query(this.world, [this.tag], { commit: false }))) {
      if (hasComponent(this.world, eid, this.tag)) removeComponent(this.world, eid, this.tag);
    }
  }
}
