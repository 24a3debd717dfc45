// Plays terrain while drawing it, and counts the bytes of the land's picture that a save and a load change.
import { createGame } from "../../src/scenes/terrain/game";
import { carve } from "../../src/scenes/terrain/ground";
import { createLevel, WORLD } from "../../src/scenes/terrain/level";
import { stepGame } from "../../src/scenes/terrain/rules";
import { readSave, writeSave } from "../../src/scenes/terrain/save";
import { createLandPainter } from "../../src/scenes/terrain/scenery";
import { loadArt } from "../../src/shell/art";

function pictureOf(drawLand) {
  const context = new OffscreenCanvas(WORLD.width, WORLD.height).getContext("2d");
  drawLand({ inWorld: (draw) => draw(context) });
  return context.getImageData(0, 0, WORLD.width, WORLD.height).data;
}

const sheet = await loadArt();
const game = createGame(sheet, createLevel());
const drawLand = createLandPainter(game);
// A crater, and then the stem of the stone table.
for (const blast of [
  { x: 280, y: 545 },
  { x: 526, y: 440 },
]) {
  carve(game, blast);
  pictureOf(drawLand);
  for (let step = 0; step < 60; step++) stepGame(game, {});
}
const played = pictureOf(drawLand);
const loaded = pictureOf(createLandPainter(createGame(sheet, readSave(writeSave(game)))));

export const falls = game.falls.length;
export const changed = played.filter((byte, at) => byte !== loaded[at]).length;
