// The demo's entry point. To add a scene, list it here.

import { playgroundScene } from "./scenes/playground/scene";
import { swarmScene } from "./scenes/swarm/scene";
import { loadArt } from "./shell/art";
import { runShell } from "./shell/shell";

runShell([playgroundScene, swarmScene], await loadArt());
