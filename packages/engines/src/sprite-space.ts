// A space whose colliders follow an engine's sprites.

import { type ColliderOptions, createSpace, Phase, type Placed, place } from "hitmask/core";
import { loopOver } from "./collisions";
import type { Engine, EngineSprite } from "./engine";
import { type Member, Members } from "./members";
import { SpriteReader } from "./reader";
import type { SceneryPiece, SpriteSpaceOf, SpriteSpaceOptions } from "./types";

export function spriteSpaceFor<S extends N & EngineSprite, N>(
  engine: Engine<S, N>,
  options: SpriteSpaceOptions<N> = {},
): SpriteSpaceOf<S> {
  const space = createSpace(options);
  const reader = new SpriteReader(engine, options, options.root);
  const members = new Members<S>();

  /** The space goes first, so that options which it refuses leave no member behind. */
  function set(key: S | SceneryPiece, sprite: S | null, placed: Placed, options?: ColliderOptions): Member<S> {
    const known = members.present.get(key);
    space.set(known?.id ?? members.nextId, placed, options);
    const member = known ?? members.join(key, sprite, placed);
    member.layer = options?.layer ?? member.layer;
    return member;
  }

  function remove(key: S | SceneryPiece): void {
    const member = members.present.get(key);
    if (!member) return;
    space.remove(member.id);
    members.leave(key, member);
  }

  function removeWhenDestroyed(sprite: S): () => void {
    const listener = (): void => remove(sprite);
    sprite.once(engine.destroyEvent, listener);
    return () => sprite.off(engine.destroyEvent, listener);
  }

  /** All are read before any is written, so that a sprite which cannot be read leaves the space as it was. */
  function readSprites(): void {
    for (const { sprite, mask, placed } of members.present.values()) {
      if (sprite && !engine.isDestroyed(sprite)) reader.place(sprite, mask, placed);
    }
    for (const { id, sprite, placed } of members.present.values()) {
      // A game that clears a sprite's listeners clears ours too.
      if (sprite && engine.isDestroyed(sprite)) remove(sprite);
      else if (sprite) space.set(id, placed);
    }
  }

  return {
    space,
    add(sprite, options) {
      const { mask = members.present.get(sprite)?.mask ?? null } = options ?? {};
      const member = set(sprite, sprite, reader.place(sprite, mask), options);
      member.mask = mask;
      member.unlisten ??= removeWhenDestroyed(sprite);
    },
    addScenery(pieces, options) {
      checkPieces(pieces);
      const placements = pieces.map(({ mask, x, y }) => place(mask, { x, y }));
      for (const [index, piece] of pieces.entries()) set(piece, null, placements[index], options);
    },
    remove,
    removeScenery(pieces) {
      checkPieces(pieces);
      for (const piece of pieces) remove(piece);
    },
    step() {
      readSprites();
      space.step();
      members.noteStep();
    },
    begun: loopOver([Phase.Begin], space.events, members),
    colliding: loopOver([Phase.Begin, Phase.Stay], space.events, members),
    ended: loopOver([Phase.End], space.events, members),
    move(sprite, motion, options) {
      const member = members.present.get(sprite);
      if (!member) throw new Error("The sprite cannot move, as it is not in the space. Call add(sprite) first.");
      const placed = reader.place(sprite, member.mask, member.placed);
      const { a, b, c, d } = reader.intoParentOf(sprite);
      space.set(member.id, placed);
      const outcome = space.move(member.id, motion, options);
      sprite.x += a * outcome.dx + c * outcome.dy;
      sprite.y += b * outcome.dx + d * outcome.dy;
      return outcome;
    },
    idOf: (sprite) => members.present.get(sprite)?.id ?? null,
    spriteOf(id) {
      const member = members.withId(id);
      return member && !member.hasLeft ? member.sprite : null;
    },
  };
}

function checkPieces(pieces: unknown): void {
  if (Array.isArray(pieces)) return;
  throw new TypeError(
    `pieces must be an array of { mask, x, y }${pieces instanceof Promise ? ": await it first" : ""}.`,
  );
}
