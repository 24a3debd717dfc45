// Gives the browser tests what they call.

import * as assets from "hitmask/assets";
import * as core from "hitmask/core";
import { compareWithRenderer } from "./compare";

Object.assign(globalThis, { hitmask: { ...assets, ...core, compareWithRenderer } });
