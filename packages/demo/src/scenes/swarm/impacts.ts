// Where pairs in view have just met. Only a pair's first step is asked for a contact: it is shallow then, and so
// cheap, while these sprites go on to pass right through each other.

import type { Contact } from "hitmask/core";
import { Phase } from "hitmask/ecs";
import type { Painter } from "../../shell/painter";
import type { Swarm } from "./rules";

export interface Impacts {
  /** Call after each collision step. */
  note(swarm: Swarm): void;
  draw(painter: Painter): void;
}

const STEPS_SHOWN = 12;
const MOST_SHOWN = 60;
/** In a view wider than this, in world units, arrows would hide what they point at. */
const WIDEST_VIEW = 3500;

export function createImpacts(): Impacts {
  let shown: Array<{ contact: Contact; until: number }> = [];
  let watched: Painter["view"] | null = null;
  let steps = 0;

  function isWatched(x: number, y: number): boolean {
    if (!watched) return false;
    return x > watched.x && x < watched.x + watched.width && y > watched.y && y < watched.y + watched.height;
  }

  return {
    note({ collisions }) {
      steps++;
      shown = shown.filter(({ until }) => until > steps);
      const { count, a, b, phase } = collisions.events;
      const { x, y } = collisions.Transform;
      for (let index = 0; index < count && shown.length < MOST_SHOWN; index++) {
        if (phase[index] !== Phase.Begin || !isWatched(x[a[index]], y[a[index]])) continue;
        const contact = collisions.contact(a[index], b[index]);
        if (contact) shown.push({ contact, until: steps + STEPS_SHOWN });
      }
    },
    draw(painter) {
      watched = painter.toggles.contacts && painter.view.width <= WIDEST_VIEW ? painter.view : null;
      for (const { contact } of shown) painter.contact(contact);
    },
  };
}
