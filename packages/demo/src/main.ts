// The demo's entry point. To add a scene, list it here.

import { hordeScene } from "./scenes/horde/scene";
import { inspectorScene } from "./scenes/inspector/scene";
import { platformerScene } from "./scenes/platformer/scene";
import { playgroundScene } from "./scenes/playground/scene";
import { shooterScene } from "./scenes/shooter/scene";
import { swarmScene } from "./scenes/swarm/scene";
import { terrainScene } from "./scenes/terrain/scene";
import { runShell } from "./shell/shell";

runShell([playgroundScene, shooterScene, terrainScene, platformerScene, hordeScene, swarmScene, inspectorScene]);
