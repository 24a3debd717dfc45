import { addComponent, addEntity, addPrefab, Prefab, removeComponent, removeEntity } from "bitecs";
import {
  createObserverDeserializer,
  createObserverSerializer,
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from "bitecs/serialization";
import { expect, test } from "vitest";
import { Begin, cellsOf, createGame, End, UNUSUAL } from "./support/game";

/** Left to themselves, the serializers take 100 MB each. */
const smallBuffer = () => new ArrayBuffer(4096);

function createPeer() {
  const game = createGame();
  const { Transform, Sprite, Collider } = game.system;
  return { ...game, components: [Transform, Sprite, Collider] };
}

test("a snapshot restores every field, and the same pairs begin, under other ids", () => {
  const [saved, loaded] = [createPeer(), createPeer()];
  const entities = [saved.spawn(UNUSUAL), saved.spawn({ x: 9 }), saved.spawn({ x: 9.5, rotation: 0.1 })];
  addEntity(loaded.world);
  const snapshot = createSnapshotSerializer(saved.world, saved.components, smallBuffer())();
  const ids = createSnapshotDeserializer(loaded.world, loaded.components)(snapshot);
  for (const eid of entities) expect(cellsOf(loaded.system, ids.get(eid))).toEqual(cellsOf(saved.system, eid));
  expect([saved.step(), loaded.step()]).toEqual([[[2, 3, Begin, 0]], [[3, 4, Begin, 0]]]);
});

test.each(["first", "last"])("a loaded prefab does not collide, with Prefab %s in the list", (where) => {
  const [saved, loaded] = [createPeer(), createPeer()];
  const listOf = ({ components }) => (where === "first" ? [Prefab, ...components] : [...components, Prefab]);
  saved.system.attach(addPrefab(saved.world));
  saved.spawn();
  const snapshot = createSnapshotSerializer(saved.world, listOf(saved), smallBuffer())();
  createSnapshotDeserializer(loaded.world, listOf(loaded))(snapshot);
  expect([loaded.system.queryPoint(0, 0), loaded.step(), loaded.system.queryPoint(0, 0)]).toEqual([[2], [], [2]]);
});

test.each([false, true])("the SoA serializer carries every change, with diff %s", (diff) => {
  const [server, client] = [createPeer(), createPeer()];
  const serialize = createSoASerializer(server.components, { diff, buffer: smallBuffer() });
  const deserialize = createSoADeserializer(client.components, { diff });
  server.spawn();
  client.spawn();
  deserialize(serialize([1]));
  server.system.attach(1, UNUSUAL);
  deserialize(serialize([1]));
  expect(cellsOf(client.system, 1)).toEqual(UNUSUAL);
});

test("through the observer serializer, a client sees the server's spawns, removals and reused ids", () => {
  const Networked = {};
  const [server, client] = [createPeer(), createPeer()];
  const sendChanges = createObserverSerializer(server.world, Networked, server.components, { buffer: smallBuffer() });
  const takeChanges = createObserverDeserializer(client.world, Networked, client.components);
  const sendCells = createSoASerializer(server.components, { buffer: smallBuffer() });
  const takeCells = createSoADeserializer(client.components);
  function spawn(values) {
    const eid = addEntity(server.world);
    addComponent(server.world, eid, Networked);
    server.system.attach(eid, values);
  }
  function stepBoth() {
    takeCells(sendCells([1, 2]), takeChanges(sendChanges()));
    const events = server.step();
    expect(client.step()).toEqual(events);
    return events;
  }

  spawn({ x: 20, scale: 4 });
  spawn({ x: 23 });
  expect(stepBoth()).toEqual([[1, 2, Begin, 0]]);
  removeEntity(server.world, 2);
  spawn({ x: 22 });
  expect(stepBoth()).toEqual([
    [1, 2, End, 2],
    [1, 2, Begin, 0],
  ]);
  removeComponent(server.world, 1, server.system.Collider);
  expect(stepBoth()).toEqual([[1, 2, End, 1]]);
});
