// A game that uses all that a snapshot must hold, and can save and restore its own entities. What it does in a
// frame depends only on its input, on its entities and on the system's answers.
import {
  addComponent,
  addComponents,
  addEntity,
  createRelation,
  createWorld,
  entityExists,
  getAllEntities,
  getRelationTargets,
  hasComponent,
  Not,
  query,
  removeComponent,
  removeEntity,
  Wildcard,
} from "bitecs";
import { boxMask, circleMask, cloneMask, copyMask, createMaskStore, fillCircle, place } from "hitmask/core";
import { createCollisionSystem, createComponents } from "hitmask/ecs";
import { chance, shape } from "../../../core/test/support/scenes";

export const [Drifter, Bullet, Inactive, Touching] = [{}, {}, {}, {}];
export const ChildOf = createRelation({ exclusive: true, autoRemoveSubject: true });
export const [GROUND, LIFT, RIDER] = [1, 2, 3];
export const [SOLID, LOOSE] = [1, 2];
const ascending = (ids) => Array.from(ids).sort((p, q) => p - q);

export function createRollbackGame({ crowd, sweepTurns }, masks = createArt()) {
  const world = createWorld();
  const components = createComponents(2 * crowd + 200);
  const { Transform, Sprite, Collider } = components;
  const kinds = [Transform, Sprite, Collider, Drifter, Bullet, Inactive];
  const arrays = Object.values({ ...Transform, ...Sprite, ...Collider });
  const invalid = [];
  const system = createCollisionSystem(world, {
    ...{ masks, components, sweepTurns, parent: ChildOf, tag: Touching },
    query: [Transform, Sprite, Collider, Not(Inactive)],
    onInvalid: (_, eid) => invalid.push(eid),
  });
  const ground = masks.get(3);
  const side = 9 * Math.sqrt(crowd);

  const all = (...terms) => ascending(query(world, terms));
  const parentOf = (eid) => getRelationTargets(world, eid, ChildOf)[0];
  const anyPlace = (random) => ({ x: random.between(0, side), y: random.between(0, side) });

  /** bitECS hands out ids in an order that depends on the past, so the game asks until it has those that it wants. */
  function revive(ids) {
    const spare = [];
    for (const id of ids) while (!entityExists(world, id)) spare.push(addEntity(world));
    for (const eid of spare) if (!ids.includes(eid)) removeEntity(world, eid);
  }
  function newEntity() {
    let eid = 1;
    while (entityExists(world, eid)) eid++;
    revive([eid]);
    return eid;
  }
  function spawn(values, ...tags) {
    const eid = newEntity();
    addComponents(world, system.attach(eid, { layer: LOOSE, ...values }), tags);
    return eid;
  }
  const spawnDrifter = (random) => spawn({ ...anyPlace(random), sheet: random.whole(0, 1) }, Drifter);
  const spawnPart = (random, parent) =>
    spawn({ x: 5, sheet: 1, rotation: random.next(), continuous: random.odds(0.3) }, ChildOf(parent));

  function change(random) {
    const drifters = all(Drifter);
    const eid = random.pick(drifters) ?? spawnDrifter(random);
    const part = random.pick(all(ChildOf(Wildcard)));
    const jump = () => {
      Transform.x[eid] = random.between(0, side);
      system.teleport(eid);
    };
    random.pick([
      () => spawnDrifter(random),
      () => removeEntity(world, eid),
      () => [removeEntity(world, eid), spawnDrifter(random)],
      () => (hasComponent(world, eid, Inactive) ? removeComponent : addComponent)(world, eid, Inactive),
      () => spawn({ ...anyPlace(random), sheet: 2, continuous: true, sensor: true }, Bullet),
      () => spawnPart(random, part && random.odds(0.3) ? part : eid),
      () => part && addComponent(world, part, ChildOf(eid)),
      () => Sprite.frame.fill(random.odds(0.3) ? 9 : 0, eid, eid + 1),
      () => fillCircle(ground, { x: random.between(0, 60), y: 0, radius: 3 }, random.odds(0.3)),
      () => system.refresh(random.odds(0.5) ? eid : undefined),
      jump,
    ])();
  }

  function travel(random) {
    for (const eid of all(Drifter)) {
      Transform.x[eid] += random.between(-1, 1);
      Transform.y[eid] += random.between(-1, 1);
      Transform.rotation[eid] += random.between(-0.2, 0.4);
    }
    for (const eid of all(Bullet)) {
      Transform.y[eid] += 17;
      if (Transform.y[eid] > side + 40) removeEntity(world, eid);
    }
    Transform.x[LIFT] += random.between(-1, 1);
    Transform.rotation[LIFT] = random.between(-0.03, 0.03);
  }

  const ride = (random) =>
    system.move(RIDER, { dx: random.between(-0.3, 0.3), dy: 2 }, { carry: true, layers: SOLID, snapDistance: 2 });

  /** All that the system will say just now. */
  function look() {
    const { count, a, b, phase, removed, fraction } = system.events;
    const pairs = [...system.colliding()].slice(0, 40);
    const ray = { x: 0, y: 0, dx: side, dy: side };
    return structuredClone({
      events: [a, b, phase, removed, fraction].map((column) => Array.from(column.slice(0, count))),
      begun: [...system.begun()],
      ended: [undefined, Bullet, ChildOf(Wildcard)].map((filter) => [...system.ended(filter)]),
      contacts: pairs.map(({ self, other }) => [system.contact(self, other), system.rootOf(other)]),
      tagged: all(Touching),
      ids: system.ids(),
      hits: system.raycastAll(ray),
      nearest: system.nearest(side / 3, side / 2),
      under: system.queryMask(place(masks.get(0), { x: side / 2, y: side / 2, scale: 4 })),
    });
  }

  return {
    ...{ world, system, masks, side, look, newEntity, spawn },
    populate(random) {
      spawn({ sheet: 3, x: side / 2, y: side, layer: SOLID });
      spawn({ sheet: 4, x: side / 2, y: -20, layer: SOLID });
      spawn({ sheet: 0, x: side / 2, y: -25 });
      for (let i = 0; i < crowd; i++) {
        const eid = spawnDrifter(random);
        if (i % 8 === 0) spawnPart(random, eid);
      }
    },
    /** Returns all that the game saw. The frame ends with changes that no step has seen yet. */
    play(input) {
      const random = chance(input);
      travel(random);
      for (let n = random.whole(0, 5); n > 0; n--) change(random);
      system.step(world);
      const seen = { ...look(), invalid: invalid.splice(0), move: null };
      for (const { self, other } of system.begun(Bullet)) {
        if (other === GROUND) fillCircle(ground, { x: Transform.x[self] - side / 2 + 30, y: 2, radius: 4 }, false);
        if (random.odds(0.5)) removeEntity(world, self);
      }
      if (random.odds(0.8)) seen.move = structuredClone(ride(random));
      for (let n = random.whole(0, 4); n > 0; n--) change(random);
      return seen;
    },
    save: (earlier) => ({
      snapshot: system.snapshot(earlier?.snapshot),
      ground: cloneMask(ground),
      cells: arrays.map((array) => array.slice()),
      entities: new Map(
        getAllEntities(world).map((eid) => [eid, [parentOf(eid), kinds.map((kind) => hasComponent(world, eid, kind))]]),
      ),
    }),
    /** It leaves the tag to the system. */
    load(saved) {
      for (const eid of getAllEntities(world)) if (!saved.entities.has(eid)) removeEntity(world, eid);
      revive([...saved.entities.keys()]);
      for (const [eid, [parent, has]] of saved.entities) {
        for (const [i, kind] of kinds.entries()) (has[i] ? addComponent : removeComponent)(world, eid, kind);
        if (parentOf(eid) !== parent && parentOf(eid)) removeComponent(world, eid, ChildOf(parentOf(eid)));
      }
      for (const [eid, [parent]] of saved.entities) if (parent) addComponent(world, eid, ChildOf(parent));
      for (const [i, array] of arrays.entries()) array.set(saved.cells[i]);
      copyMask(saved.ground, ground);
      system.restore(saved.snapshot);
    },
  };
}

function createArt() {
  const masks = createMaskStore();
  const centred = { originX: 0.5, originY: 0.5 };
  for (const mask of [circleMask(3), shape("#######/#....../#......", centred), boxMask(1, 1)]) masks.add(mask);
  masks.add(boxMask(60, 10));
  masks.add(boxMask(40, 3));
  return masks;
}
