// Draws the horde's sprites and tiles.
//
//   npx tsx packages/demo/scripts/horde/draw.ts && npm run format

import { saveSheet } from "../pack";
import { creatures } from "./creatures";
import { dungeon } from "./dungeon";

saveSheet(new URL("../../assets/horde/", import.meta.url), { ...creatures, ...dungeon });
