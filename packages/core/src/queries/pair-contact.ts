import { checkId } from "../colliders/filter-data";
import { NO_SLOT } from "../colliders/rows";
import { describePass } from "../continuous/impacts";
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
  const now = contact(colliders.read(slotA, placedA), colliders.read(slotB, placedB), out);
  const pass = now === null ? history.passOf(a, b, colliders.rows.marks) : null;
  return pass === null ? now : describePass(pass, a, out ?? new Contact());
}
