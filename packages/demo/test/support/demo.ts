// Opens the demo that serve.ts has built.
import { inject } from "vitest";
import { useBrowser } from "../../../../test/support/browser";
import { sceneIsDrawn } from "./page";

/** The least that has the desktop's layout. Without a GPU, a frame costs as much as it has pixels. */
const viewport = { width: 900, height: 520 };

/** As `useBrowser`, for the demo. `open` waits until the scene is drawn, or has said why it is not. */
export function useDemo({ launch } = {}) {
  const open = useBrowser(null, { start: () => ({ url: inject("demoUrl"), close() {} }), launch });
  return async (address = "", pageOptions = {}) => {
    const page = await open(address, { viewport, ...pageOptions });
    await sceneIsDrawn(page);
    return page;
  };
}
