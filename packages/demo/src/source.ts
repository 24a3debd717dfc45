// The page that lists a scene's source. The text is part of the build, so it is always the code that runs.

import { byId, element } from "./shell/dom";

const SOURCES = import.meta.glob<string>("./scenes/**/*.ts", { query: "?raw", import: "default", eager: true });

const scene = new URLSearchParams(location.search).get("scene") ?? "";
const paths = Object.keys(SOURCES).filter((path) => path.startsWith(`./scenes/${scene}/`));
// The rules are where the library is used, so they come first.
paths.sort((a, b) => Number(b.endsWith("/rules.ts")) - Number(a.endsWith("/rules.ts")));

const listings = paths.map((path) =>
  element(
    "details",
    { open: true },
    element("summary", {}, path.slice("./".length)),
    element("pre", { tabIndex: 0 }, SOURCES[path]),
  ),
);
byId("files", HTMLElement).append(...(listings.length > 0 ? listings : [`There is no scene called "${scene}".`]));
byId("back", HTMLAnchorElement).hash = scene;
