// What the games share: where things start, the keys, and a report for the test.

export const START = { x: 12, y: 10 };

/** The first lies in the clear corner of the hero's frame as it falls, so only a box would take it. */
export const COINS = [
  { x: 8.5, y: 20.5 },
  { x: 24.5, y: 44.5 },
  { x: 84.5, y: 36.5 },
  { x: 116.5, y: 16.5 },
];

export const input = { x: 0, jump: false };
for (const type of ["keydown", "keyup"]) {
  addEventListener(type, ({ code }) => {
    if (code === "ArrowRight") input.x = Number(type === "keydown");
    if (code === "Space") input.jump = type === "keydown";
  });
}

export function show(hero, coins, isThere) {
  globalThis.state = { x: Math.round(hero.x), y: Math.round(hero.y), coins: coins.map(isThere) };
}
