// What runs inside the browser. The frames arrive as text.

import { maskFromText, sheetFromRegions } from "hitmask/core";
import { measureSwarm } from "./measures/swarm";
import { swarmOf } from "./scenes";
import type { Figures } from "./timing";

function measure(texts: string[]): Figures {
  const sheet = { ...sheetFromRegions([], []), frames: texts.map((text) => maskFromText(text)) };
  return measureSwarm(swarmOf({ sheet, frames: texts.map((_, frame) => frame) }, 10_000));
}

Object.assign(globalThis, { measure });
