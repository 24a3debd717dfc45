// Telling bitECS's query terms apart. It marks them with registered symbols, which it does not export.

import type { QueryTerm } from "bitecs";

const OPERATOR = Symbol.for("bitecs-opType");
const OPERANDS = Symbol.for("bitecs-opTerms");
const HIERARCHY = Symbol.for("bitecs-hierarchyType");
const MODIFIER = Symbol.for("bitecs-modifierType");
const PAIR = Symbol.for("bitecs-isPairComponent");

/** Whether a component is a relation with a target, such as ChildOf(parent). */
export const isPair = (component: object): boolean => PAIR in component;

function isMatcher(term: QueryTerm): boolean {
  return Object(term) === term && !(HIERARCHY in term) && !(MODIFIER in term);
}

export function checkQuery(query: QueryTerm[]): void {
  if (Array.isArray(query) && query.length > 0 && query.every(isMatcher)) return;
  throw new TypeError(
    "query must be an array of components and And, Or or Not terms, such as [Position, Not(Inactive)].",
  );
}

/** For a filter or a tag. */
export function checkComponent(name: string, component: object | undefined): void {
  if (component === undefined || (isMatcher(component) && !(OPERATOR in component))) return;
  const found = Object(component) === component ? "a query operator" : String(component);
  throw new TypeError(`${name} is ${found}, but must be one component. Test for more with hasComponent.`);
}

/** The components that every member of the query has. */
export function requiredBy(query: QueryTerm[]): object[] {
  return query.flatMap((term) => {
    if (!(OPERATOR in term)) return [term];
    return term[OPERATOR] === "And" ? requiredBy(term[OPERANDS]) : [];
  });
}
