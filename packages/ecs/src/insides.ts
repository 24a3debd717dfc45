// All that the system needs of bitECS's insides: what it has no public call for, or none that is cheap enough to make
// at every question or for every entity. `checkInsides` tries each of them on a world of its own.

import type { ComponentData, Query, QueryTerm, World, WorldContext } from "bitecs";
import {
  $internal,
  addComponent,
  addEntity,
  createRelation,
  createWorld,
  Not,
  noCommit,
  observe,
  onAdd,
  Prefab,
  registerQuery,
  removeEntity,
  resetWorld,
} from "./bitecs";

/** bitECS marks its query terms with registered symbols, which it does not export. */
const OPERATOR = Symbol.for("bitecs-opType");
const OPERANDS = Symbol.for("bitecs-opTerms");
const HIERARCHY = Symbol.for("bitecs-hierarchyType");
const MODIFIER = Symbol.for("bitecs-modifierType");
const PAIR = Symbol.for("bitecs-isPairComponent");

/** "And", "Or" or "Not", and undefined for a component. */
export const operatorOf = (term: QueryTerm): string | undefined => term[OPERATOR];
export const operandsOf = (term: QueryTerm): QueryTerm[] => term[OPERANDS];
/** Whether a term says which entities match, and not how they are listed. */
export const isMatcher = (term: QueryTerm): boolean =>
  Object(term) === term && !(HIERARCHY in term) && !(MODIFIER in term);
/** Whether a component is a relation with a target, such as ChildOf(parent). */
export const isPair = (component: object): boolean => PAIR in component;

/** Undefined for anything but a world, and for a world after deleteWorld. */
function contextOf(world: World): WorldContext | undefined {
  return (world as Record<symbol, WorldContext> | undefined)?.[$internal];
}

export const isWorld = (world: World): boolean => contextOf(world) !== undefined;
export const hasVersioning = (world: World): boolean => contextOf(world)?.entityIndex.versioning === true;

/** No observer hears that a removal is about to strip relations, nor of a second target. Both go through this set. */
export interface RelationListener {
  /** The entity has got a relation, or has become the target of one. */
  onRelate?(eid: number): void;
  /** An entity that has a relation, or is the target of one, is about to be removed. */
  beforeRemoval?(eid: number): void;
}

class ObservableSet extends Set<number> {
  readonly listeners = new Set<RelationListener>();

  override add(eid: number): this {
    if (typeof eid === "number") for (const listener of this.listeners) listener.onRelate?.(eid);
    return super.add(eid);
  }

  override delete(eid: number): boolean {
    for (const listener of this.listeners) listener.beforeRemoval?.(eid);
    return super.delete(eid);
  }
}

/** The insides of a world, until it is reset. */
export class Insides {
  private readonly context: WorldContext;
  /** resetWorld gives the world a new map, and leaves this one as it was. */
  private readonly entityComponents: WorldContext["entityComponents"];

  constructor(world: World) {
    this.context = contextOf(world) as WorldContext;
    this.entityComponents = this.context.entityComponents;
  }

  /** resetWorld drops every query and observer without a word. The public way to tell copies every component. */
  get wasReset(): boolean {
    return this.context.entityComponents !== this.entityComponents;
  }

  componentsBeforeReset(eid: number): Iterable<object> {
    return this.entityComponents.get(eid) ?? [];
  }

  /** Takes the prefabs out of a query, and returns them. `hasComponent` for each entity would slow every step. */
  dropPrefabs(members: Query): number[] | undefined {
    const { generationId, bitflag } = this.context.componentMap.get(Prefab) as ComponentData;
    const bits = this.context.entityMasks[generationId];
    const eids = members.dense;
    if (bits.length < 4 * eids.length && (unionOf(bits) & bitflag) === 0) return undefined;
    let prefabs: number[] | undefined;
    for (let i = eids.length - 1; i >= 0; i--) {
      if ((bits[eids[i]] & bitflag) === 0) continue;
      prefabs ??= [];
      prefabs.push(eids[i]);
      members.remove(eids[i]);
    }
    return prefabs;
  }

  /** bitECS tells observers in the order that their queries were made. */
  tellFirst(own: Query, components: object[]): void {
    const { context } = this;
    context.notQueries = new Set([own, ...context.notQueries]);
    for (const component of components) {
      const data = context.componentMap.get(component) as ComponentData;
      data.queries = new Set([own, ...data.queries]);
    }
  }

  /** removeQuery alone leaves it listed in these, where every later spawn would pay for it. */
  unlist(own: Query): void {
    this.context.notQueries.delete(own);
    for (const component of own.allComponents) this.context.componentMap.get(component)?.queries.delete(own);
  }

  /** Returns what stops the listening. */
  listen(listener: RelationListener): () => void {
    const { entitiesWithRelations: plain } = this.context;
    const related = plain instanceof ObservableSet ? plain : new ObservableSet();
    if (related !== plain) for (const eid of plain) related.add(eid);
    this.context.entitiesWithRelations = related;
    related.listeners.add(listener);
    return () => void related.listeners.delete(listener);
  }
}

/** Four at a time, which is some three times as fast as looking each member up. */
function unionOf(bits: number[]): number {
  let union = bits[0] | bits[1] | bits[2];
  for (let i = bits.length - 1; i >= 3; i -= 4) union |= bits[i] | bits[i - 1] | bits[i - 2] | bits[i - 3];
  return union;
}

export function checkInsides(): void {
  let cause: unknown;
  try {
    if (areAsKnown()) return;
  } catch (error) {
    cause = error;
  }
  throw new Error(
    "This bitECS differs inside from 0.4.0, on which hitmask/ecs relies. Install bitecs@0.4.0 or a later hitmask, " +
      "or give your arrays to a space from hitmask/core, with sync.",
    { cause },
  );
}

function areAsKnown(): boolean {
  const world = createWorld();
  const insides = new Insides(world);
  const Tag = {};
  const PartOf = createRelation<object>();
  const terms = [Tag, Not(Prefab)];
  const heard = new Set<unknown>();
  observe(world, onAdd(Tag), () => void heard.add("second"));
  const own = registerQuery(world, terms);
  observe(world, onAdd(...terms), () => void heard.add("first"));
  insides.tellFirst(own, [Tag]);
  const parent = addEntity(world, Tag);
  const part = addEntity(world, Tag);
  insides.listen({
    onRelate: (eid) => heard.add(eid === part && "related"),
    beforeRemoval: () => heard.add("removal"),
  });
  addComponent(world, part, PartOf(parent));
  removeEntity(world, parent);
  addComponent(world, part, Prefab);
  heard.add(insides.dropPrefabs(own)?.[0] === part && "prefab");
  insides.unlist(own);
  const { versioning } = (contextOf(world) as WorldContext).entityIndex;
  const wasReset = insides.wasReset;
  resetWorld(world);
  return (
    [...heard].filter(Boolean).join() === "first,second,related,removal,prefab" &&
    versioning === false &&
    !wasReset &&
    insides.wasReset &&
    [...insides.componentsBeforeReset(part)].includes(Tag) &&
    operatorOf(terms[1]) === "Not" &&
    operandsOf(terms[1])[0] === Prefab &&
    isPair(PartOf(parent)) &&
    !isMatcher(noCommit)
  );
}
