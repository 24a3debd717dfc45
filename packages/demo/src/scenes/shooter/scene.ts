// The shooter's keys and figures.

import type { Rect } from "hitmask/core";
import { loadArt } from "../../shell/art";
import { COLORS } from "../../shell/colors";
import { direction, type Input } from "../../shell/input";
import type { Panel } from "../../shell/panel";
import type { RunningScene, Scene } from "../../shell/scene";
import { drawGame } from "./draw";
import { createGame, type Game } from "./game";
import { type Controls, mayTapToRestart, stepGame } from "./rules";
import { spawnShip } from "./spawn";

/** The least side of the arena, which grows to the shape of the canvas. */
const SIDE = 720;

function controlsFrom(input: Input): Controls {
  const { dx, dy } = direction(input);
  const aim = input.pointer ?? input.pressedAt;
  return {
    turn: dx,
    aim,
    thrust: dy < 0,
    fire: input.held.has("Space") || aim !== null,
    laser: input.held.has("X"),
  };
}

async function start(panel: Panel): Promise<RunningScene> {
  const sheet = await loadArt();
  let seed = 0;
  function newGame(): Game {
    const fresh = createGame(sheet, ++seed);
    spawnShip(fresh);
    return fresh;
  }

  let game = newGame();
  let best = 0;
  let arena: Rect | null = null;
  const showState = panel.badge();
  const showScore = panel.readout("Score");
  const showBest = panel.readout("Best");
  const showLives = panel.readout("Lives");
  const showCharge = panel.readout("Laser charge");
  const restart = (): void => {
    game = newGame();
  };
  panel.commands([{ label: "Restart", key: "R", run: restart }]);

  return {
    camera: { x: 0, y: 0, width: SIDE, height: SIDE },
    update(input) {
      if (input.pressedAt && mayTapToRestart(game)) restart();
      if (arena) stepGame(game, arena, controlsFrom(input));
      best = Math.max(best, game.score);
    },
    draw(painter) {
      arena = painter.view;
      drawGame(painter, game);
      if (game.ship === null) showState("Game over", COLORS.touching);
      else showState(`Wave ${Math.max(game.wave, 1)}`, COLORS.apart);
      showScore(`${game.score}`);
      showBest(`${best}`);
      showLives(`${game.lives}`);
      showCharge(`${Math.round(100 * game.charge)}%`);
    },
  };
}

export const shooterScene: Scene = {
  id: "shooter",
  title: "Shooter",
  summary: "Only pixels hit, so a near miss is a miss. Fast bolts skip nothing, and the laser is one raycast.",
  help: [
    { keys: ["←", "→"], action: "Turn" },
    { keys: ["↑"], action: "Thrust" },
    { keys: ["Space"], action: "Fire, or hold where to aim" },
    { keys: ["X"], action: "Laser. It drains the red bar, which recharges" },
    { keys: ["R"], action: "Restart" },
  ],
  buttons: [
    { key: "ArrowLeft", label: "↺", name: "Turn left" },
    { key: "ArrowRight", label: "↻", name: "Turn right" },
    { key: "ArrowUp", label: "▲", name: "Thrust" },
    { key: "X", label: "Laser" },
    { key: "Space", label: "Fire" },
  ],
  start,
};
