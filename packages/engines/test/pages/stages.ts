import type { EngineStage } from "./stage";

/** Starts an engine with the art that is served at `url`. */
export async function openEngine(name: string, url: string): Promise<EngineStage<unknown>> {
  if (name === "PixiJS 8") return (await import("./pixi-stage")).createPixiStage(url);
  const { createPhaserStage } = await import("./phaser-stage");
  return createPhaserStage((await (name === "Phaser 3" ? import("phaser3") : import("phaser"))).default, url);
}
