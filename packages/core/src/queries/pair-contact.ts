import { checkId } from "../colliders/filter-data";
import { NO_SLOT } from "../colliders/rows";
import { describePass } from "../continuous/impacts";
import { NEW } from "../layout";
import { Contact, checkOutContact, contact } from "../pairwise/contact";
import type { Stepper } from "../step/step";
import { createPlacement } from "../transform/placed";

const placedA = createPlacement();
const placedB = createPlacement();

/** The contact of two colliders: where they overlap, or else where they met if they passed through each other. */
export function contactOf({ colliders, history }: Stepper, a: number, b: number, out?: Contact): Contact | null {
  checkId("a", a);
  checkId("b", b);
  checkOutContact(out);
  const slotA = colliders.slotOf(a);
  const slotB = colliders.slotOf(b);
  if (slotA === NO_SLOT || slotB === NO_SLOT || a === b) return null;
  const places = history.places.size > 0 && history.eventOf(a, b, colliders.rows.marks) >= 0 ? history.places : null;
  const now = contact(
    places?.get(a) ?? colliders.read(slotA, placedA),
    places?.get(b) ?? colliders.read(slotB, placedB),
    out,
  );
  const pass = now === null ? history.passOf(a, b, colliders.rows.marks) : null;
  return pass === null ? now : describePass(pass, a, out ?? new Contact());
}

/** Before a question reads a collider and its parts afresh: their contacts must go on describing the last step. */
export function keepPlaces({ colliders, history: { places } }: Stepper, id: number): void {
  const { items, count } = colliders.partsOf(id);
  for (let i = -1; i < count; i++) {
    const member = i < 0 ? id : items[i];
    const slot = colliders.slotOf(member);
    if (slot === NO_SLOT || (colliders.rows.marks[member] & NEW) !== 0 || places.has(member)) continue;
    places.set(member, colliders.read(slot, createPlacement()));
  }
}
