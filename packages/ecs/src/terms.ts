// What a query's terms say.

import type { QueryTerm, World } from "bitecs";
import { hasComponent } from "./bitecs";
import { isMatcher, operandsOf, operatorOf } from "./insides";

export function checkQuery(query: QueryTerm[]): void {
  if (Array.isArray(query) && query.length > 0 && query.every(isMatcher)) return;
  throw new TypeError(
    "query must be an array of components and And, Or or Not terms, such as [Position, Not(Inactive)].",
  );
}

/** For a filter or a tag. */
export function checkComponent(name: string, component: object | undefined): void {
  if (component === undefined || (isMatcher(component) && operatorOf(component) === undefined)) return;
  const found = Object(component) === component ? "a query operator" : String(component);
  throw new TypeError(`${name} is ${found}, but must be one component. Test for more with hasComponent.`);
}

/** The components that stand under an operator. Those that stand alone count as under "And". */
export function componentsUnder(operator: "And" | "Or" | "Not", terms: QueryTerm[]): object[] {
  return terms.flatMap((term) => ((operatorOf(term) ?? "And") === operator ? (operandsOf(term) ?? [term]) : []));
}

/** As in bitECS, all the Or terms of a query count as one. */
export function matches(world: World, eid: number, terms: QueryTerm[]): boolean {
  const has = (component: object): boolean => hasComponent(world, eid, component);
  const choices = componentsUnder("Or", terms);
  return (
    componentsUnder("And", terms).every(has) &&
    !componentsUnder("Not", terms).some(has) &&
    (choices.length === 0 || choices.some(has))
  );
}
