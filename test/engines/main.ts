// Plays the scene and prints the result, on whatever engine this is. JavaScriptCore's shell has no console.
import { playScene } from "./scene";

(globalThis.console?.log ?? globalThis.print)(JSON.stringify(playScene()));
