// Going back in time. The game's own data is copied, and a snapshot holds what the space remembers: which pairs touch,
// where the sword's sweep starts, and what the hero stands on. The moments lie in a ring, and their memory is reused.

import type { Snapshot } from "hitmask/core";
import type { Game, State } from "./game";
import type { Controls } from "./hero";
import { stepGame } from "./rules";
import { copyTable, type Table } from "./table";

interface Moment {
  table: Table;
  state: State;
  snapshot: Snapshot;
}

export interface History {
  /** How many steps can be taken back. */
  readonly length: number;
  /** Plays one step that can be taken back. When the ring is full, the oldest moment makes room. */
  advance(controls: Controls): void;
  /** Takes back one step, if any is left. */
  rewind(): void;
}

export function createHistory(game: Game, capacity: number): History {
  const { space, table, state } = game;
  const ring: Moment[] = [];
  let length = 0;

  function save(old: Moment | undefined): Moment {
    if (!old) return { table: structuredClone(table), state: { ...state }, snapshot: space.snapshot() };
    copyTable(table, old.table);
    Object.assign(old.state, state);
    old.snapshot = space.snapshot(old.snapshot);
    return old;
  }

  function load(moment: Moment): void {
    copyTable(moment.table, table);
    Object.assign(state, moment.state);
    space.restore(moment.snapshot);
  }

  return {
    get length() {
      return length;
    },
    advance(controls) {
      // Time stands still once the game is won or lost, so waiting uses up none of the past.
      if (state.outcome !== "playing") return;
      const slot = state.time % capacity;
      ring[slot] = save(ring[slot]);
      length = Math.min(length + 1, capacity);
      stepGame(game, controls);
    },
    rewind() {
      if (length === 0) return;
      load(ring[(state.time - 1) % capacity]);
      length--;
    },
  };
}
