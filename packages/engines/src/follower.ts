// Keeps a space's colliders where the members' nodes are.
//
// A step reads every member. Between steps, the space reads whichever it comes upon near a question. It would not come
// upon those that may be anywhere: the resting, the invalid, the teleported, and new ones that have not been put
// anywhere. Those are `unread`, and every question reads them first. Only the game's own calls take one off that list,
// or start a path, so a question leaves no trace.

import { boxMask, type Placed, type Point, place, type Space } from "hitmask/core";
import type { Engine, Scene, Shape } from "./engine";
import type { Member, Members, MemberWatcher } from "./members";
import { refusalOf, type SpriteReader } from "./reader";

/** The list is cleared of those that have been put somewhere whenever it has doubled, or grown by this much. */
const LEAST_GROWTH = 16;

export class Follower<N extends Point> implements MemberWatcher<N> {
  /** Why those who sat out in the last step did. */
  readonly faults = new Map<Member<N>, Error>();
  /** While a question is under way, whose `where` may run any code of the game's, the space must not change. */
  private questions = 0;
  private readonly heldBack: Array<() => void> = [];
  private readonly unread = new Set<Member<N>>();
  private readonly newcomers = new Set<Member<N>>();
  private newcomerLimit = LEAST_GROWTH;
  private readonly layers = new Set<Member<N>>();
  private readonly placed = place(boxMask(1, 1));
  private readonly isFamily = (node: N): boolean => this.members.of(node)?.kind === "container";

  constructor(
    private readonly space: Space,
    private readonly members: Members<N>,
    private readonly reader: SpriteReader<N>,
    private readonly engine: Engine<N>,
    private readonly scene: Scene<N>,
  ) {
    members.watcher = this;
    space.internal.follow((id, out) => this.see(id, out));
  }

  checkIdle(call: string): void {
    if (this.questions === 0) return;
    throw new Error(`${call} was called from inside a where callback, which may only read. Call it after the query.`);
  }

  ask<Args extends unknown[], Answer>(question: (...args: Args) => Answer, ...args: Args): Answer {
    if (this.questions === 0) this.catchUp();
    this.questions++;
    try {
      return question(...args);
    } finally {
      if (--this.questions === 0 && this.heldBack.length > 0) for (const change of this.heldBack.splice(0)) change();
    }
  }

  /** Whether it takes no part just now, for any reason but a fault. */
  isOut(member: Member<N>): boolean {
    const { node } = member;
    if (member.hasLeft || node === null) return member.hasLeft;
    return !member.hasShape || this.scene.rests(node, this.isFamily) || this.engine.isDestroyed(node);
  }

  beforeStep(): void {
    this.unread.clear();
    this.newcomers.clear();
    this.newcomerLimit = LEAST_GROWTH;
    this.readAll();
  }

  /** Afterwards the space holds just those that take part, each where it is. */
  readAll(): void {
    const { members, unread } = this;
    for (const holder of members.holders) members.review(holder);
    this.faults.clear();
    for (const member of members.present.values()) {
      if (member.node === null) continue;
      // A game that clears a node's listeners clears ours too.
      if (this.engine.isDestroyed(member.node)) members.dismiss(member);
      else if (!this.readOrNoteFault(member)) {
        this.takeOut(member);
        if (member.hasShape) unread.add(member);
      }
    }
  }

  /** Reads it and its parts for a move, even if it rests. Throws if it cannot be read. */
  readMover(member: Member<N>): void {
    this.write(member);
    this.noteJumps(member);
    if (member.kind === "container") for (const part of this.below(member)) if (this.read(part)) this.noteJumps(part);
    if (this.isOut(member)) this.unread.add(member);
  }

  teleport(member: Member<N>): void {
    for (const moved of [member, ...this.below(member)]) {
      this.change(() => this.space.teleport(moved.ids[0]));
      if (moved.node !== null && moved.hasShape) this.unread.add(moved);
    }
  }

  /** For one that has gone to rest. Should it wake before the step, it is a new collider all the same. */
  onRest(member: Member<N>): void {
    for (const resting of [member, ...this.below(member)]) if (resting.node !== null) this.renew(resting);
  }

  /** Back in the container where it was, it has been through a pool. Any other is a jump, which the step notes. */
  onParent(member: Member<N>): void {
    const node = member.node as N;
    for (const moved of [member, ...this.below(member)]) {
      const was = moved.containers?.[moved.containers.indexOf(node) + 1];
      if (was === this.engine.parentOf(node)) this.renew(moved);
      else this.markStale(moved);
    }
  }

  onChange(member: Member<N>): void {
    if (member.node === null) return;
    member.isCurrent = false;
    if (member.kind === "container") for (const part of this.below(member)) this.markStale(part);
    if (!member.hasShape) this.renew(member);
    else this.change(() => this.put(member));
  }

  onLeave(member: Member<N>): void {
    const { items, count } = this.space.internal.partsOf(member.ids[0]);
    for (let i = 0; i < count; i++) {
      const part = this.members.withId(items[i]);
      if (part && part !== member) this.markStale(part);
    }
    this.takeOut(member);
    member.tiles?.dispose();
    for (const list of [this.unread, this.newcomers, this.layers, this.faults]) list.delete(member);
  }

  /** After a restore, the space may hold anything. */
  forget(): void {
    for (const id of this.space.ids()) if (this.members.withId(id)?.hasLeft !== false) this.space.remove(id);
    for (const member of this.members.present.values()) {
      member.written = member.ids.length;
      this.markStale(member);
    }
  }

  /** Until the first step, everyone is read. */
  private catchUp(): void {
    for (const member of this.members.steps === 0 ? this.members.present.values() : this.unread) this.read(member);
    for (const member of this.newcomers) this.read(member);
    for (const member of this.layers) this.read(member, true);
  }

  private see(id: number, out: Placed): Placed | null | undefined {
    const member = this.members.withId(id);
    if (member?.node === null) return undefined;
    if (!member || this.isOut(member)) return null;
    try {
      return this.reader.place(member.node as N, this.shapeOf(member, member.ids.indexOf(id)), out);
    } catch {
      return null;
    }
  }

  private shapeOf({ node, kind, options: { mask }, tiles }: Member<N>, piece: number): Shape {
    if (mask === null && tiles) return tiles.pieces[piece];
    if (mask === null && kind === "unreadable") throw refusalOf(node, `${this.scene.addedKinds}, or be given a mask`);
    return this.reader.shapeOf(node as N, kind, mask);
  }

  /** Returns whether it takes part. With `ifRetiled`, a layer whose pieces are the same is only painted. */
  private read(member: Member<N>, ifRetiled = false): boolean {
    if (member.node === null || this.isOut(member)) return false;
    try {
      if (!ifRetiled || member.tiles?.update()) this.write(member);
      return true;
    } catch {
      // No question sees it, and the step reports it.
      return false;
    }
  }

  private readOrNoteFault(member: Member<N>): boolean {
    if (this.isOut(member)) return false;
    try {
      member.tiles?.poll();
      this.write(member);
      this.noteJumps(member);
      // One that was woken, and then moved by its physics, had been put where that found it.
      const isNew = member.bornAt === this.members.steps;
      if (isNew && this.scene.isAhead?.(member.node as N) && this.isPut(member)) this.start(member);
      return true;
    } catch (error) {
      this.faults.set(member, error as Error);
      return false;
    }
  }

  /** For a call of the game's: a new collider's path starts here, if it has been put anywhere. */
  private put(member: Member<N>): void {
    const { newcomers, unread } = this;
    if (member.hasLeft) return;
    if (newcomers.size >= this.newcomerLimit) {
      for (const known of newcomers) if (this.isPut(known) && this.read(known)) newcomers.delete(known);
      this.newcomerLimit = 2 * newcomers.size + LEAST_GROWTH;
    }
    if (!this.read(member)) {
      unread.add(member);
      return;
    }
    this.noteJumps(member);
    if (member.bornAt !== this.members.steps) return;
    newcomers.add(member);
    if (this.isPut(member)) this.start(member);
  }

  /** A family that joins as a whole goes by its container. */
  private isPut(member: Member<N>): boolean {
    const { x, y } = (this.familiesOf(member).find(({ joined }) => joined === this.members.steps) ?? member).node as N;
    return x !== 0 || y !== 0;
  }

  /** Right after `write`. A `set` starts a new collider's path, unless it has a start. */
  private start(member: Member<N>): void {
    if (member.written !== 1) return;
    const isAhead = this.scene.isAhead?.(member.node as N);
    if (isAhead) this.write(member, false);
    this.space.set(member.ids[0], this.placed);
    if (isAhead) this.write(member);
  }

  /** Throws if it cannot be read. */
  write(member: Member<N>, isAhead = true): void {
    const { space, placed } = this;
    const { ids, options } = member;
    const count = this.countPieces(member);
    const isCurrent = member.isCurrent && count === member.written;
    const ancestors = isCurrent ? null : this.familiesOf(member).map(({ ids: [id] }) => id);
    for (let piece = 0; piece < count; piece++) {
      this.reader.place(member.node as N, this.shapeOf(member, piece), placed, isAhead);
      if (member.written === 0) member.bornAt = this.members.steps;
      if (piece === ids.length) this.members.addId(member);
      if (piece === 1) ancestors?.push(ids[0]);
      space.internal.write(ids[piece], placed, ancestors ? { options, ancestors } : undefined);
      member.written = Math.max(member.written, piece + 1);
    }
    while (member.written > count) space.remove(ids[--member.written]);
    member.isCurrent = true;
  }

  private countPieces(member: Member<N>): number {
    if (member.kind !== "tiles" || member.options.mask !== null) return 1;
    const { cutter } = this.reader;
    member.tiles ??= this.scene.tilesOf?.(member.node as N, (key, frame) => cutter.shapeOf(key, frame)) ?? null;
    this.layers.add(member);
    member.tiles?.update();
    return member.tiles?.pieces.length ?? 0;
  }

  /** Right after `write`. Another container, or one that is mirrored anew, is a jump, and may be another family. */
  private noteJumps(member: Member<N>): void {
    const { engine, reader } = this;
    const { containers } = member;
    const isFlipped = member.isMirrored !== reader.isMirroredAbove;
    let depth = 0;
    let at = engine.parentOf(member.node as N);
    for (; at && at === containers?.[depth]; at = engine.parentOf(at)) depth++;
    if (!at && depth === containers?.length && !isFlipped) return;
    member.isMirrored = reader.isMirroredAbove;
    member.containers = this.containersOf(member.node as N);
    if (containers === null) return;
    member.isCurrent = false;
    this.write(member);
    // A game may add a sprite first, and put it on the stage next.
    const { a, b, c, d, e, f } = reader.fromParentOf(member.node as N);
    const isUnmoved = containers.length === 0 && a === 1 && b === 0 && c === 0 && d === 1 && e === 0 && f === 0;
    if (!isUnmoved) this.space.teleport(member.ids[0]);
  }

  private containersOf(node: N): N[] {
    const containers: N[] = [];
    for (let at = this.engine.parentOf(node); at; at = this.engine.parentOf(at)) containers.push(at);
    return containers;
  }

  /** Those of its containers that are in the space, from the top down. */
  private familiesOf({ node }: Member<N>): Array<Member<N>> {
    const families = this.containersOf(node as N).filter(this.isFamily);
    return families.reverse().map((container) => this.members.of(container) as Member<N>);
  }

  /** All members in a Container or a Group, however deep. */
  private below(holder: Member<N>): Set<Member<N>> {
    const found = new Set<Member<N>>();
    if (!holder.held) return found;
    const nodes = new Set([holder.node as N]);
    for (const node of nodes) {
      const member = this.members.present.get(node);
      const kind = member?.kind ?? this.engine.kindOf(Object(node));
      if (member && member !== holder) found.add(member);
      if ((kind !== "container" && kind !== "group") || this.engine.isDestroyed(node)) continue;
      for (const child of this.scene.childrenOf(node)) nodes.add(child);
    }
    return found;
  }

  /** Its family may be another. */
  private markStale(member: Member<N>): void {
    if (member.node === null || member.hasLeft) return;
    member.isCurrent = false;
    if (member.hasShape) this.unread.add(member);
  }

  private renew(member: Member<N>): void {
    this.takeOut(member);
    this.markStale(member);
  }

  private takeOut(member: Member<N>): void {
    if (member.written === 0) return;
    const ids = member.ids.slice(0, member.written);
    member.outAt = this.members.steps;
    member.written = 0;
    member.isCurrent = false;
    member.containers = null;
    this.change(() => {
      for (const id of ids) this.space.remove(id);
    });
  }

  private change(change: () => void): void {
    if (this.questions > 0) this.heldBack.push(change);
    else change();
  }
}
