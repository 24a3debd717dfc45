import { boxMask } from "hitmask/core";
import { createSpriteSpace, type SpriteSpace } from "hitmask/phaser";

const sprites: SpriteSpace = createSpriteSpace();
sprites.addScenery([{ mask: boxMask(4, 4), x: 10, y: 0 }]);

export const result = [7, 9].map((x) => sprites.space.queryPoint(x, 0));

// @ts-expect-error A point is no sprite.
export const mistake = () => sprites.add({ x: 0, y: 0 });
