// Two peers play one game, in which ships chase a coin among rocks. Each peer hears the other's input a few
// frames late. It guesses meanwhile, and when a guess proves wrong it goes back and plays those frames again.

import { boxMask, circleMask, createSpace, Phase, place, type Snapshot } from "hitmask/core";

const [FRAMES, DELAY, KEPT] = [300, 4, 8];
const [COIN, ROCK] = [2, 3];
const [SOLID, PICKUP] = [1, 2];
const [shipMask, coinMask, rockMask] = [boxMask(6, 4), circleMask(5), circleMask(6)];

/** What a player's stick says: a number from 0 to 8, for the eight directions and rest. */
const stickOf = (player: number, frame: number): number => (Math.floor(frame / (7 + 4 * player)) * (4 + player)) % 9;

function createPeer(player: number) {
  const space = createSpace();
  space.set(0, place(shipMask, { x: -12 }), { layer: SOLID });
  space.set(1, place(shipMask, { x: 12 }), { layer: SOLID });
  space.set(COIN, place(coinMask), { layer: PICKUP, sensor: true });
  space.set(ROCK, place(rockMask, { y: -14 }), { layer: SOLID });

  // The game's own state. The ships' places are in the space, so its snapshot holds them.
  let state = { frame: 0, scores: [0, 0], checksum: 0 };
  const saves: Array<{ state: typeof state; snapshot: Snapshot }> = [];
  const heard: number[] = [];
  const guessed: number[] = [];
  let rollbacks = 0;

  function advance(): void {
    const { frame } = state;
    // A ring of saves. Handing the oldest snapshot back reuses its memory.
    saves[frame % KEPT] = { state: structuredClone(state), snapshot: space.snapshot(saves[frame % KEPT]?.snapshot) };
    guessed[frame] = heard[frame] ?? heard.at(-1) ?? 4;

    for (const ship of [0, 1]) {
      const stick = ship === player ? stickOf(player, frame) : guessed[frame];
      const { dx, dy } = space.move(ship, { dx: (stick % 3) - 1, dy: Math.floor(stick / 3) - 1 });
      state.checksum = (Math.imul(state.checksum, 31) + Math.round(1e6 * (dx + 3 * dy))) >>> 0;
    }
    const { count, a, b, phase } = space.step();
    for (let i = 0; i < count; i++) {
      if (phase[i] !== Phase.Begin || b[i] !== COIN) continue;
      state.scores[a[i]]++;
      state.checksum = (Math.imul(state.checksum, 31) + frame) >>> 0;
      space.set(COIN, place(coinMask, { x: ((frame * 7) % 25) - 12 }));
    }
    state.frame++;
  }

  function hear(frame: number, stick: number): void {
    heard[frame] = stick;
    if (stick === guessed[frame]) return;
    const [now, save] = [state.frame, saves[frame % KEPT]];
    state = structuredClone(save.state);
    space.restore(save.snapshot);
    while (state.frame < now) advance();
    rollbacks++;
  }

  return { advance, hear, result: () => ({ ...state, rollbacks }) };
}

/** Plays the game with input that is late by this many frames, at most KEPT - 1. */
export function play(delay: number) {
  const peers = [createPeer(0), createPeer(1)];
  for (let frame = 0; frame < FRAMES + delay; frame++) {
    for (const [player, peer] of peers.entries()) {
      if (frame < FRAMES) peer.advance();
      if (frame >= delay) peer.hear(frame - delay, stickOf(1 - player, frame - delay));
    }
  }
  return peers.map((peer) => peer.result());
}

const [left, right] = play(DELAY);
console.log(`the peers went back ${left.rollbacks} and ${right.rollbacks} times`);
console.log(`their checksums are ${left.checksum === right.checksum ? "equal" : "different"}`);
