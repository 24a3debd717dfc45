// A copy of all that lasts of the table.

import { Rows } from "./rows";
import { SavedShapes } from "./shapes";
import { Trails } from "./trails";
import type { Turns } from "./turns";

export class SavedColliders {
  readonly rows = new Rows();
  readonly shapes = new SavedShapes();
  readonly trails = new Trails();
  turns: Turns | null = null;
}
