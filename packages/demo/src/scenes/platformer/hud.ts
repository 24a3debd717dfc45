// What is drawn over the game: the coins, the past that is left, and how the game ended.

import { COLORS } from "../../shell/colors";
import type { Painter } from "../../shell/painter";
import { type Game, isGone } from "./game";

export interface Past {
  rewinding: boolean;
  /** How full the history is, from 0 to 1. */
  share: number;
}

const LOST = { advice: "Hold Z or ◀◀ to rewind", color: COLORS.touching };
export const VERDICTS = {
  playing: { title: "Reach the flag", advice: "", color: COLORS.apart },
  won: { title: "You made it!", advice: "Restart to play again", color: COLORS.apart },
  hurt: { title: "Ouch!", ...LOST },
  crushed: { title: "Crushed!", ...LOST },
};
const BAR = { width: 70, height: 5, margin: 12 };

function coinsOf(game: Game): string {
  const coins = [...game.things].filter(([, { type }]) => type === "coin");
  return `● ${coins.filter(([id]) => isGone(game, id)).length}/${coins.length}`;
}

export function drawHud(painter: Painter, game: Game, { rewinding, share }: Past): void {
  const { x, y, width, height } = painter.view;
  painter.inWorld((context) => {
    function write(text: string, across: number, down: number, size: number): void {
      context.font = `700 ${size}px ui-monospace, monospace`;
      context.strokeText(text, across, down);
      context.fillText(text, across, down);
    }
    context.translate(x, y);
    context.fillStyle = "#27c3d438";
    if (rewinding) context.fillRect(0, 0, width, height);
    Object.assign(context, { lineWidth: 4, lineJoin: "round", strokeStyle: "#090b1a", textBaseline: "middle" });

    context.fillStyle = "#ffd75a";
    write(coinsOf(game), BAR.margin, 18, 14);

    const left = width - BAR.margin - BAR.width;
    context.fillStyle = "#090b1a";
    context.fillRect(left - 1, 14, BAR.width + 2, BAR.height + 2);
    context.fillStyle = "#7ff0ea";
    context.fillRect(left, 15, BAR.width * share, BAR.height);
    write("◀◀", left - 22, 18, 14);

    if (game.state.outcome === "playing") return;
    const { title, advice } = VERDICTS[game.state.outcome];
    Object.assign(context, { fillStyle: "#ffffff", textAlign: "center" });
    write(title, width / 2, 60, 28);
    write(advice, width / 2, 88, 14);
  });
}
