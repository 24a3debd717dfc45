// The keys that are down, whether on the keyboard or on the touch buttons.
// A key's name is what is printed on it, as the help shows it: "Z", ",", "Shift", "Space" or "ArrowLeft".

import { isTextField } from "./dom";

/** What holds a key down: a keyboard's key by its `code`, or a finger by its `pointerId`. */
type Holder = string | number;

export interface Keys {
  /** The holder lets go of any other key. */
  press(holder: Holder, key: string): void;
  release(holder: Holder): void;
  /** Lets go of every key, for a scene whose help lists these. */
  reset(listed: readonly string[]): void;
  /** What has happened since the last call. */
  take(): { held: ReadonlySet<string>; struck: ReadonlySet<string> };
}

/** Keys that would scroll the page, and that a focused control needs for itself. */
const NAVIGATION_KEYS = /^(Arrow|Space$)/;
/** These go by their place, so that they lie under one hand in any layout. A key that the help lists comes first. */
const SECOND_ARROWS: Record<string, string> = {
  KeyW: "ArrowUp",
  KeyA: "ArrowLeft",
  KeyS: "ArrowDown",
  KeyD: "ArrowRight",
};
const NAMES: Record<string, string> = { Comma: ",", Period: ".", ShiftLeft: "Shift", ShiftRight: "Shift" };

/** A key that types no Latin letter, as on a Russian keyboard, has the name of the US key in its place. */
export function nameOf({ key, code }: KeyboardEvent): string {
  return /^[a-z,.]$/i.test(key) ? key.toUpperCase() : (NAMES[code] ?? code.replace(/^Key/, ""));
}

/** Whether the key is meant for the demo, and not for the browser or a text field. */
export function isCommand({ ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  return !(ctrlKey || metaKey || altKey || isTextField(target));
}

export function watchKeys(): Keys {
  const down = new Map<Holder, string>();
  const tapped = new Set<string>();
  let listed: readonly string[] = [];
  const keys: Keys = {
    press(holder, key) {
      // A key that is kept down repeats, and is struck only the first time.
      if (down.get(holder) !== key) tapped.add(key);
      down.set(holder, key);
    },
    release: (holder) => down.delete(holder),
    reset(names) {
      listed = names;
      down.clear();
      tapped.clear();
    },
    take() {
      const struck = new Set(tapped);
      tapped.clear();
      return { held: new Set([...down.values(), ...struck]), struck };
    },
  };
  const wasClicked = watchClicks();
  addEventListener("keydown", (event) => {
    if (!isCommand(event)) return;
    const name = nameOf(event);
    if (NAVIGATION_KEYS.test(name)) {
      if (wasClicked(event.target)) event.target.blur();
      else if (usesKey(event.target, name)) return;
      event.preventDefault();
    }
    keys.press(event.code, listed.includes(name) ? name : (SECOND_ARROWS[event.code] ?? name));
  });
  addEventListener("keyup", (event) => keys.release(event.code));
  addEventListener("blur", () => down.clear());
  return keys;
}

/** A control keeps the keys only for someone who reached it by keyboard. Returns the test for one that was clicked. */
function watchClicks(): (control: EventTarget | null) => control is HTMLElement {
  let clicked: Element | null = null;
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element)
      clicked = target.closest("label")?.control ?? target.closest("button, summary, input");
  });
  addEventListener("keydown", ({ code }) => {
    if (code === "Tab") clicked = null;
  });
  return (control): control is HTMLElement => control === clicked;
}

function usesKey(target: EventTarget | null, key: string): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("button, summary, input[type=checkbox]")) return key === "Space";
  return target.matches("input");
}
