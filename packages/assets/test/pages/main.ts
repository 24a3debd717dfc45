// Gives the browser tests what they call.

import * as assets from "hitmask/assets";
import * as core from "hitmask/core";

Object.assign(globalThis, { hitmask: { ...assets, ...core } });
