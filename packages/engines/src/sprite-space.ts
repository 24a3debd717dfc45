// A space whose colliders follow an engine's sprites.

import {
  createSpace,
  type Motion,
  Phase,
  type Point,
  place,
  placeWithMatrix,
  type Space,
  type SpaceQueries,
} from "hitmask/core";
import { Collisions, checkLayers } from "./collisions";
import type { Engine, Kind, Scene } from "./engine";
import { Follower } from "./follower";
import { identity, inverseOf } from "./matrix";
import { type Member, Members } from "./members";
import { refusalOf, SpriteReader } from "./reader";
import type { AddOptions, SpriteSpaceOf, SpriteSpaceOptions } from "./types";

export function spriteSpaceFor<N extends Point>(
  engine: Engine<N>,
  scene: Scene<N>,
  options: SpriteSpaceOptions<N> = {},
): SpriteSpaceOf<N> {
  const space = createSpace(options);
  const { onInvalid = (error: Error) => console.error(error) } = options;
  if (typeof onInvalid !== "function")
    throw new TypeError(`onInvalid is ${String(onInvalid)}, but must be a function.`);
  const reader = new SpriteReader(engine, options, options.root);
  const members = new Members(engine, scene);
  const follower = new Follower(space, members, reader, engine, scene);
  const collisions = new Collisions(space, members, follower);
  const queries = queriesOf(space, members, follower);
  const reported = new Set<Member<N>>();
  /** By id. */
  const weights: number[] = [];
  let isReporting = false;

  /** Throws for all that would make the node itself sit out. What it holds is reported by the step. */
  function checkNode(node: N, options: AddOptions): Kind {
    const known = members.present.get(node);
    const kind = known?.kind ?? engine.kindOf(Object(node));
    if (kind === null) throw refusalOf(node, scene.addedKinds);
    reader.checkAlive(node);
    space.internal.checkOptions(options);
    const { mask = known?.options.mask ?? null, weight = 1 } = options;
    if (!(typeof weight === "number" && weight > 0))
      throw new RangeError(`weight is ${String(weight)}, but must be a number above 0, or Infinity.`);
    if (mask !== null) placeWithMatrix(mask, identity());
    else if (kind === "unreadable" || (kind === "container" && !known && isUnreadable(node)))
      throw refusalOf(node, `${scene.addedKinds}, with pixels that can be read. Give it a shape: add(it, { mask })`);
    const hasShape = kind !== "group" && (mask !== null || kind === "sprite" || kind === "rectangle");
    if (hasShape && !scene.rests(node, () => false)) reader.place(node, reader.shapeOf(node, kind, mask));
    return kind;
  }

  /** Whether it is, or holds, only such things as text. */
  function isUnreadable(node: N): boolean {
    const kind = members.of(node) ? null : engine.kindOf(node);
    if (kind !== "container") return kind === "unreadable";
    return scene.childrenOf(node).length > 0 && scene.childrenOf(node).every(isUnreadable);
  }

  /** Should `onInvalid` throw, those not yet told of are told at the next step. */
  function report(): void {
    for (const member of reported) if (!follower.faults.has(member)) reported.delete(member);
    isReporting = true;
    try {
      for (const [member, cause] of follower.faults) {
        if (reported.has(member)) continue;
        reported.add(member);
        onInvalid(
          new RangeError(`${cause.message} It will not collide until that is fixed.`, { cause }),
          member.node as N,
        );
      }
    } finally {
      isReporting = false;
    }
  }

  function spriteOf(id: number): N | null {
    const member = members.withId(id);
    return member && !member.hasLeft && !member.isRemoved ? member.node : null;
  }

  /** Writes a motion in the space's units to a node's x and y, which are in its parent's. */
  function shift(node: N | null, { dx, dy }: Motion): void {
    const into = node && inverseOf(reader.fromParentOf(node));
    if (!into) return;
    node.x += into.a * dx + into.c * dy;
    node.y += into.b * dx + into.d * dy;
  }

  return {
    space: queries,
    add(node, options = {}) {
      follower.checkIdle("add");
      const isNew = !members.present.has(node);
      const member = members.add(node, node, checkNode(node, options), options);
      if (!isNew || member.kind !== "tiles") return;
      try {
        follower.write(member);
      } catch (error) {
        members.remove(node);
        throw error;
      }
    },
    addScenery(pieces, options = {}) {
      follower.checkIdle("addScenery");
      checkPieces(pieces);
      space.internal.checkOptions(options);
      const placements = pieces.map(({ mask, x, y }) => place(mask, { x, y }));
      for (const [index, piece] of pieces.entries()) {
        const member = members.add(piece, null, "unreadable", options);
        space.set(member.ids[0], placements[index], member.options);
        member.written = 1;
      }
    },
    remove(node) {
      follower.checkIdle("remove");
      members.remove(node);
    },
    removeScenery(pieces) {
      follower.checkIdle("removeScenery");
      checkPieces(pieces);
      for (const piece of pieces) members.remove(piece);
    },
    step() {
      follower.checkIdle("step");
      if (isReporting) throw new Error("step was called from inside onInvalid. Call it afterwards.");
      follower.beforeStep();
      space.step();
      members.noteStep();
      report();
    },
    begun: collisions.loopOver(Phase.Begin),
    colliding: collisions.loopOver(Phase.Begin, Phase.Stay),
    ended: collisions.loopOver(Phase.End),
    blocked: (selfLayers, otherLayers) => collisions.blocked(selfLayers, otherLayers),
    move(node, motion, options) {
      const member = members.of(node);
      if (!member) throw new Error("The sprite cannot move, as it is not in the space. Call add(sprite) first.");
      if (!member.hasShape)
        throw new Error("A Container or a Group has no shape to move. Call add(it, { mask }) first.");
      if (!inverseOf(reader.fromParentOf(node)))
        throw new RangeError("The sprite cannot move while one of its containers has a scale of 0.");
      const outcome = queries.move(member.ids[0], motion, options);
      if (!member.hasLeft) shift(node, outcome);
      for (const id of outcome.shoved) shift(spriteOf(id), space.internal.shoveOf(id));
      return outcome;
    },
    separate(options) {
      follower.checkIdle("separate");
      checkLayers("layers", options?.layers ?? null);
      if ("weight" in options) throw new TypeError("A sprite has its own weight. Pass it to add(sprite, { weight }).");
      follower.readAll();
      for (const { ids, node, kind, options } of members.present.values())
        weights[ids[0]] = node === null || kind === "tiles" ? Number.POSITIVE_INFINITY : options.weight;
      return space.internal.separate({ ...options, weight: weights }, (id, dx, dy) => shift(spriteOf(id), { dx, dy }));
    },
    teleport(node) {
      const member = members.of(node);
      if (member) follower.teleport(member);
    },
    pick(x, y, layers) {
      checkLayers("layers", layers);
      let top: { node: N; order: number[] } | null = null;
      for (const id of queries.queryPoint(x, y, { layers })) {
        const node = spriteOf(id);
        const order = node && scene.drawOrderOf(node);
        if (order && (top === null || !isBefore(order, top.order))) top = { node, order };
      }
      return top?.node ?? null;
    },
    contact(a, b) {
      const [first, second] = [a, b].map((node) => members.of(node)?.ids ?? []);
      const contacts = first.flatMap((one) => second.map((other) => space.contact(one, other)));
      return contacts.reduce(
        (deepest, next) => (next && (!deepest || next.depth > deepest.depth) ? next : deepest),
        null,
      );
    },
    idOf: (node) => members.of(node)?.ids[0] ?? null,
    spriteOf,
  };
}

/** The space's questions, each of which first reads those that the space could not find. */
function queriesOf<N extends Point>(space: Space, members: Members<N>, follower: Follower<N>): SpaceQueries {
  const fresh =
    <Args extends unknown[], Answer>(question: (...args: Args) => Answer) =>
    (...args: Args): Answer =>
      follower.ask(question, ...args);
  const { events, stats, touching, contact, snapshot } = space;
  return {
    ...{ events, stats, touching, contact, snapshot },
    ids: fresh(() => space.ids().filter((id) => space.placed(id) !== null)),
    placed: fresh(space.placed),
    rootOf: fresh(space.rootOf),
    queryPoint: fresh(space.queryPoint),
    queryRect: fresh(space.queryRect),
    queryCircle: fresh(space.queryCircle),
    queryMask: fresh(space.queryMask),
    nearest: fresh(space.nearest),
    raycast: fresh(space.raycast),
    raycastAll: fresh(space.raycastAll),
    sweep: fresh(space.sweep),
    sweepMask: fresh(space.sweepMask),
    move(id, motion, options) {
      follower.checkIdle("move");
      return follower.ask(() => {
        const member = members.withId(id);
        if (member?.node && member.hasShape && !member.hasLeft) follower.readMover(member);
        return space.move(id, motion, options);
      });
    },
    teleport(id) {
      space.teleport(id);
      const member = members.withId(id);
      if (member && !member.hasLeft) follower.teleport(member);
    },
    restore(snapshot) {
      space.restore(snapshot);
      follower.forget();
    },
  };
}

function isBefore(one: number[], other: number[]): boolean {
  const at = one.findIndex((value, index) => value !== other[index]);
  return at < 0 ? one.length < other.length : one[at] < other[at];
}

function checkPieces(pieces: unknown): void {
  if (Array.isArray(pieces)) return;
  throw new TypeError(
    `pieces must be an array of { mask, x, y }${pieces instanceof Promise ? ": await it first" : ""}.`,
  );
}
