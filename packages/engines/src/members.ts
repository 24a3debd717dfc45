// Who has which id. One who leaves keeps the id until the events that name it are past.

import type { Mask, Placed } from "hitmask/core";

export interface Member<S> {
  readonly id: number;
  /** Null for scenery. */
  readonly sprite: S | null;
  /** How many steps had been taken when it joined. */
  readonly joined: number;
  layer: number;
  /** The shape that the game gave it, if any. */
  mask: Mask | null;
  placed: Placed;
  hasLeft: boolean;
  /** Stops listening to the sprite. */
  unlisten?: () => void;
}

export class Members<S> {
  /** By sprite, or by piece of scenery. */
  readonly present = new Map<unknown, Member<S>>();
  steps = 0;
  private readonly byId: Array<Member<S> | undefined> = [];
  private readonly freeIds: number[] = [];
  /** The ids of those who left since the last step, and of those whose End events it gave. */
  private leaving: number[] = [];
  private ending: number[] = [];

  /** The id that the next to join will get. */
  get nextId(): number {
    return this.freeIds.at(-1) ?? this.byId.length;
  }

  /** It may have left. */
  withId(id: number): Member<S> | undefined {
    return this.byId[id];
  }

  join(key: unknown, sprite: S | null, placed: Placed): Member<S> {
    const member = { id: this.nextId, sprite, joined: this.steps, layer: 1, mask: null, placed, hasLeft: false };
    this.freeIds.pop();
    this.byId[member.id] = member;
    this.present.set(key, member);
    return member;
  }

  leave(key: unknown, member: Member<S>): void {
    this.present.delete(key);
    member.hasLeft = true;
    member.unlisten?.();
    if (member.joined === this.steps) this.free(member.id);
    else this.leaving.push(member.id);
  }

  noteStep(): void {
    for (const id of this.ending) this.free(id);
    this.ending = this.leaving;
    this.leaving = [];
    this.steps++;
  }

  private free(id: number): void {
    this.byId[id] = undefined;
    this.freeIds.push(id);
  }
}
