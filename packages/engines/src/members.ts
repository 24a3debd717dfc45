// Who is in a sprite space, under which ids and with which options. A node is a member because the game added it, or
// because a Group or a Container that is one holds it. One who leaves keeps its ids until the events that name it are past.

import type { Engine, Kind, Listener, Scene, Tiles } from "./engine";
import type { AddOptions } from "./types";

const DEFAULTS: Required<AddOptions> = {
  layer: 1,
  collidesWith: -1,
  continuous: false,
  sensor: false,
  mask: null,
  weight: 1,
};

export class Member<N> {
  /** Only a large tile layer has more than one. The others are then parts of the first. */
  readonly ids: number[] = [];
  /** What the game gave it, or null if it is here only through its holders. */
  own: AddOptions | null = null;
  /** Its own options over those of its holders, and the same over the defaults. */
  given: AddOptions = {};
  options = DEFAULTS;
  readonly holders: Array<Member<N>> = [];
  readonly held: Map<N, Member<N>> | null;
  /** The game has removed it. It stays a member for as long as it is held, so that it does not come back by itself. */
  isRemoved = false;
  hasLeft = false;
  unlisten?: () => void;

  // What follows is the follower's.
  tiles: Tiles | null = null;
  /** How many of its ids the space has, and whether with its present options and family. */
  written = 0;
  isCurrent = false;
  /** Its containers, from the nearest up, and whether they mirrored it, when its path was last looked at. */
  containers: N[] | null = null;
  isMirrored = false;
  /** How many steps had been taken when it last left the space, and when its path last started anew. */
  outAt = -1;
  bornAt = -1;

  constructor(
    /** Null for scenery. */
    readonly node: N | null,
    readonly kind: Kind,
    /** How many steps had been taken when it joined. */
    readonly joined: number,
  ) {
    this.held = kind === "group" || kind === "container" ? new Map() : null;
  }

  get hasShape(): boolean {
    if (this.isRemoved || this.kind === "group") return false;
    return this.kind !== "container" || this.options.mask !== null;
  }
}

/** Whoever keeps the space as the members say. */
export interface MemberWatcher<N> {
  /** It has joined, or has other options. */
  onChange(member: Member<N>): void;
  onLeave(member: Member<N>): void;
  onRest(member: Member<N>): void;
  onParent(member: Member<N>): void;
}

export class Members<N extends object> {
  /** By node, or by piece of scenery. */
  readonly present = new Map<unknown, Member<N>>();
  readonly holders = new Set<Member<N>>();
  steps = 0;
  watcher!: MemberWatcher<N>;
  private readonly byId: Array<Member<N> | undefined> = [];
  private readonly freeIds: number[] = [];
  /** The ids of those who left since the last step, and of those whose End events it gave. */
  private leaving: number[] = [];
  private ending: number[] = [];

  constructor(
    private readonly engine: Engine<N>,
    private readonly scene: Scene<N>,
  ) {}

  /** It may have left. */
  withId(id: number): Member<N> | undefined {
    return this.byId[id];
  }

  /** Undefined for one that the game has removed. */
  of(key: unknown): Member<N> | undefined {
    const member = this.present.get(key);
    return member?.isRemoved ? undefined : member;
  }

  /** The options have been checked. For scenery, the node is null. */
  add(key: object, node: N | null, kind: Kind, options: AddOptions): Member<N> {
    const member = this.present.get(key) ?? this.join(key, node, kind);
    const own: Record<string, unknown> = { ...member.own };
    for (const name of Object.keys(DEFAULTS) as Array<keyof AddOptions>)
      if (options[name] !== undefined) own[name] = options[name];
    member.own = own;
    member.isRemoved = false;
    const container = node && this.of(this.engine.parentOf(node));
    if (container && this.takes(container, node) && !container.held?.has(node)) this.hold(container, node);
    else this.resolve(member);
    return member;
  }

  remove(key: unknown): void {
    const member = this.of(key);
    if (!member) return;
    member.own = null;
    member.isRemoved = true;
    if (member.holders.length > 0) this.resolve(member);
    else this.leave(key, member);
  }

  /** For one that was destroyed. */
  dismiss(member: Member<N>): void {
    if (!member.hasLeft) this.leave(member.node, member);
  }

  addId(member: Member<N>): void {
    const id = this.freeIds.pop() ?? this.byId.length;
    this.byId[id] = member;
    member.ids.push(id);
  }

  /** Makes its members those that it holds now. */
  review(holder: Member<N>): void {
    const held = holder.held as Map<N, Member<N>>;
    const node = holder.node as N;
    const isShut = holder.isRemoved || holder.hasShape || this.engine.isDestroyed(node);
    const children = isShut ? [] : this.scene.childrenOf(node);
    let count = 0;
    for (const child of children) {
      if (!held.has(child) && this.takes(holder, child)) this.hold(holder, child);
      if (held.has(child)) count++;
    }
    if (count === held.size) return;
    const kept = new Set(children);
    for (const [child, member] of held) if (!kept.has(child)) this.release(holder, member);
  }

  noteStep(): void {
    for (const id of this.ending) this.free(id);
    this.ending = this.leaving;
    this.leaving = [];
    this.steps++;
  }

  /** A Container's labels and other things that cannot be read are left out. A Group's are reported, by the step. */
  private takes(holder: Member<N>, child: N): boolean {
    if (!holder.held || holder.hasLeft || holder.hasShape || holder.isRemoved) return false;
    const known = this.present.get(child);
    if (known) return !isAbove(known, holder);
    const kind = this.engine.kindOf(Object(child));
    return kind !== null && (kind !== "unreadable" || holder.kind === "group") && !this.engine.isDestroyed(child);
  }

  private reviewChild(holder: Member<N>, child: N): void {
    const member = holder.held?.get(child);
    const isThere = this.scene.holds(holder.node as N, child);
    if (member && !isThere) this.release(holder, member);
    else if (!member && isThere && this.takes(holder, child)) this.hold(holder, child);
  }

  private hold(holder: Member<N>, child: N): void {
    const member = this.present.get(child) ?? this.join(child, child, this.engine.kindOf(child) as Kind);
    member.holders.push(holder);
    holder.held?.set(child, member);
    this.resolve(member);
  }

  private release(holder: Member<N>, member: Member<N>): void {
    holder.held?.delete(member.node as N);
    member.holders.splice(member.holders.indexOf(holder), 1);
    if (member.own || member.holders.length > 0) this.resolve(member);
    else this.leave(member.node, member);
  }

  /** Works out its options, and those of all that it holds. */
  private resolve(member: Member<N>): void {
    member.given = Object.assign({}, ...member.holders.map(({ given }) => given), member.own);
    member.options = { ...DEFAULTS, ...member.given };
    this.watcher.onChange(member);
    if (!member.held) return;
    const old = [...member.held.values()];
    this.review(member);
    for (const child of old) if (child.holders.includes(member)) this.resolve(child);
  }

  private join(key: object, node: N | null, kind: Kind): Member<N> {
    const member = new Member(node, kind, this.steps);
    this.addId(member);
    this.present.set(key, member);
    if (member.held) this.holders.add(member);
    const listener: Listener<N> = {
      onDestroy: () => this.dismiss(member),
      onRest: () => this.watcher.onRest(member),
      onParent: () => this.watcher.onParent(member),
      onChild: (child) => (child ? this.reviewChild(member, child) : this.review(member)),
    };
    if (node) member.unlisten = this.scene.listen(node, kind, listener);
    return member;
  }

  private leave(key: unknown, member: Member<N>): void {
    member.hasLeft = true;
    member.unlisten?.();
    this.present.delete(key);
    this.holders.delete(member);
    for (const holder of member.holders.splice(0)) holder.held?.delete(key as N);
    for (const child of member.held?.values() ?? []) this.release(member, child);
    this.watcher.onLeave(member);
    for (const id of member.ids) {
      if (member.joined === this.steps) this.free(id);
      else this.leaving.push(id);
    }
  }

  private free(id: number): void {
    this.byId[id] = undefined;
    this.freeIds.push(id);
  }
}

/** Groups may hold each other. */
function isAbove<N>(member: Member<N>, holder: Member<N>): boolean {
  return member === holder || holder.holders.some((above) => isAbove(member, above));
}
