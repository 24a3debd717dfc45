// Every frame's mask, a page at a time, so that a sheet of any size costs the same to show.

import type { Mask } from "hitmask/core";
import { formatCount } from "../../format";
import { silhouetteOf } from "../../shell/art";
import { COLORS } from "../../shell/colors";
import { button, element, setText } from "../../shell/dom";
import { shrinkMask } from "./pictures";
import { adjust, findFrames, type Inspection } from "./rules";
import { type Refresh, row, type State } from "./view";

const FRAMES_PER_PAGE = 96;
const THUMBNAIL_SIDE = 96;

interface Tile {
  frame: number;
  radio: HTMLInputElement;
  thumbnail: HTMLElement;
  label: HTMLLabelElement;
}

const thumbnailOf = (mask: Mask): HTMLCanvasElement => silhouetteOf(shrinkMask(mask, THUMBNAIL_SIDE), COLORS.apart);

/** A tile is a radio button, so the gallery is one stop for Tab, and the arrows go through it. */
function createTile(state: State, frame: number): Tile {
  const { name, mask, source } = state.inspection.specimen.frames[frame];
  const radio = element("input", { type: "radio", name: "frame" });
  radio.addEventListener("change", () => {
    state.inspection = adjust(state.inspection, { frame });
  });
  const thumbnail = element("span", { className: "thumbnail" });
  const title = `${name} (${mask.width}×${mask.height}), from ${source.name}`;
  return { frame, radio, thumbnail, label: element("label", { title }, radio, thumbnail, element("bdi", {}, name)) };
}

export function addGallery(container: HTMLElement, state: State): Refresh {
  const search = element("input", { type: "search", placeholder: "Find a frame", ariaLabel: "Find a frame" });
  const range = element("output", { ariaLabel: "Frames shown" });
  const previous = Object.assign(
    button("‹", () => turnTo(page - 1)),
    { ariaLabel: "Previous page" },
  );
  const next = Object.assign(
    button("›", () => turnTo(page + 1)),
    { ariaLabel: "Next page" },
  );
  const list = element("div", { className: "tiles", role: "radiogroup", ariaLabel: "Frames" });
  container.append(element("section", { className: "gallery" }, row(search, range, previous, next), list));

  let shown: Inspection | undefined;
  let found: number[] = [];
  let page = 0;
  let tiles: Tile[] = [];

  function drawThumbnails(): void {
    for (const { frame, thumbnail } of tiles)
      thumbnail.replaceChildren(thumbnailOf(state.inspection.specimen.frames[frame].mask));
  }

  function markChosen(): void {
    const { pieces, chosen } = state.inspection;
    for (const { frame, radio } of tiles) radio.checked = frame === pieces[chosen].frame;
  }

  /** The pages go round, so the last is one press from the first. */
  function turnTo(wanted: number): void {
    const pages = Math.max(1, Math.ceil(found.length / FRAMES_PER_PAGE));
    page = (wanted + pages) % pages;
    const first = page * FRAMES_PER_PAGE;
    tiles = found.slice(first, first + FRAMES_PER_PAGE).map((frame) => createTile(state, frame));
    list.replaceChildren(...tiles.map(({ label }) => label));
    list.scrollTo(0, 0);
    const span = `${formatCount(first + 1)}–${formatCount(first + tiles.length)} of ${formatCount(found.length)}`;
    setText(range, tiles.length > 0 ? span : "No such frame");
    previous.hidden = pages === 1;
    next.hidden = pages === 1;
    drawThumbnails();
    markChosen();
  }

  function find(): void {
    found = findFrames(state.inspection.specimen, search.value);
    turnTo(0);
  }

  search.addEventListener("input", find);
  return (inspection) => {
    if (
      inspection.specimen.sources !== shown?.specimen.sources ||
      inspection.specimen.frames.length !== shown.specimen.frames.length
    ) {
      search.value = "";
      find();
    } else if (inspection.specimen !== shown.specimen) {
      drawThumbnails();
    }
    markChosen();
    shown = inspection;
  };
}
