// A new game, on the built-in components: a ship flies along a row of coins and into a rock.

import { addComponent, addEntity, createWorld, pipe, removeEntity } from "bitecs";
import { createMaskStore, maskFromText } from "hitmask/core";
import { createCollisionSystem } from "hitmask/ecs";

const masks = createMaskStore();
const shipSheet = masks.add(maskFromText(["##..", "####", "##.."]));
const coinSheet = masks.add(maskFromText([".#.", "###", ".#."]));
const rockSheet = masks.add(maskFromText(["####", "...#", "####"]));

const world = createWorld({ frame: 0, crashed: false });
type Game = typeof world;
const collisions = createCollisionSystem(world, { masks });
const [Player, Coin, Rock] = [{}, {}, {}];

function spawn(kind: object, sheet: number, x: number): number {
  const eid = collisions.attach(addEntity(world), { sheet, x });
  addComponent(world, eid, kind);
  return eid;
}

const ship = spawn(Player, shipSheet, 0);
spawn(Coin, coinSheet, 10);
spawn(Coin, coinSheet, 20);
spawn(Rock, rockSheet, 30);

function fly(game: Game): Game {
  game.frame++;
  collisions.Transform.x[ship] += 1;
  return game;
}

function react(game: Game): Game {
  for (const { other: coin } of collisions.begun(Player, Coin)) {
    removeEntity(game, coin);
    console.log(`frame ${game.frame}: a coin`);
  }
  // The ship's nose fits the rock's mouth, so their boxes meet two frames before their pixels do.
  for (const _ of collisions.begun(Player, Rock)) game.crashed = true;
  return game;
}

const update = pipe(fly, collisions.step, react);
while (!world.crashed) update(world);
console.log(`frame ${world.frame}: crashed`);
