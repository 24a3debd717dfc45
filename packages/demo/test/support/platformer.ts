// Plays the platformer without a page.
import { BODY, createGame } from "../../src/scenes/platformer/game";
import { loadLevel } from "../../src/scenes/platformer/level";
import { createHistory } from "../../src/scenes/platformer/rewind";

export const level = await loadLevel();

/** A new game, with the hero put down at `start` if that is given. `played` lists the controls of each step. */
export function newGame(start?, capacity = 600) {
  const game = createGame(level);
  const { table, state, space, things } = game;
  if (start) {
    [table.x[BODY], table.y[BODY]] = start;
    space.teleport(BODY);
  }
  const history = createHistory(game, capacity);
  const played = [];
  const hero = () => ({ x: table.x[BODY], y: table.y[BODY], on: things.get(state.groundId)?.type });
  const idsOf = (kind) => [...things].filter(([, { type }]) => type === kind).map(([id]) => id);

  function hold(steps, controls = {}) {
    for (let step = 0; step < steps; step++) {
      played.push(controls);
      history.advance(controls);
    }
  }

  function until(done, controls = {}) {
    for (let step = 0; !done(hero()); step++) {
      if (step > 1000 || state.outcome !== "playing") throw new Error(`${state.outcome} at ${JSON.stringify(hero())}`);
      hold(1, controls);
    }
  }

  return { game, table, state, history, played, hero, idsOf, hold, until };
}

/** Plays from the start to the flag, as a careful player would. */
export function playThrough({ table, state, idsOf, hold, until }) {
  const [lift] = idsOf("lift");
  const runTo = (goal, controls = {}) => until(({ x }) => x >= goal, { run: 1, ...controls });
  function leap(run) {
    hold(1, { run, jump: true, strike: true });
    until(() => state.groundId !== null, { run, jump: state.fall < 0, strike: true });
  }

  runTo(625, { strike: true });
  leap(1);
  runTo(800);
  leap(1);
  runTo(1030, { strike: true });
  for (let shelf = 0; shelf < 2; shelf++) leap(0);
  leap(1);
  runTo(1135);
  until(() => table.x[lift] > 1200);
  until(() => table.x[lift] === 1190);
  runTo(1190);
  until(() => table.x[lift] === 1370, { strike: true });
  runTo(1550);
  for (const below of [256, 384]) {
    hold(1, { drop: true });
    until(({ y }) => y > below - 1);
  }
  for (const press of idsOf("press")) {
    runTo(table.x[press] - 45);
    until(() => table.y[press] > 380);
    until(() => table.y[press] < 340);
    runTo(table.x[press] + 45);
  }
  until(() => state.outcome === "won", { run: 1, strike: true });
}
