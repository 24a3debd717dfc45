// The demo's entry point. To add a scene, list it here.

import { inspectorScene } from "./scenes/inspector/scene";
import { loadPlatformer } from "./scenes/platformer/scene";
import { playgroundScene } from "./scenes/playground/scene";
import { shooterScene } from "./scenes/shooter/scene";
import { swarmScene } from "./scenes/swarm/scene";
import { terrainScene } from "./scenes/terrain/scene";
import { loadArt } from "./shell/art";
import { runShell } from "./shell/shell";

const [{ sheet, pictures }, platformer] = await Promise.all([loadArt(), loadPlatformer()]);
const scenes = [playgroundScene, shooterScene, terrainScene, platformer.scene, swarmScene, inspectorScene];
runShell(scenes, { sheet, pictures: new Map([...pictures, ...platformer.sprites]) });
