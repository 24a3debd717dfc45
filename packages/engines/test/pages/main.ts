// Gives the browser tests what they call.

import * as core from "hitmask/core";
import { compare, compareWithRenderer, playAnimation } from "./compare";
import { startPhaser, startPixi } from "./playground";
import { openEngine } from "./stages";

Object.assign(globalThis, {
  hitmask: { ...core, compare, compareWithRenderer, playAnimation, openEngine, startPhaser, startPixi },
});
