// The ways in for a sheet: a drop, the file picker and the grid's form, with the progress or the error of each.

import type { Grid } from "hitmask/core";
import atlasText from "../../../assets/sprites.json?raw";
import imageUrl from "../../../assets/sprites.png";
import { formatCount } from "../../format";
import { button, element, setText } from "../../shell/dom";
import { cutByGrid, loadFiles, messageOf, type Report, type Specimen } from "./load";
import { row } from "./view";

/** Makes a specimen, given the one that is open. */
type Loader = (report: Report, open: Specimen | undefined) => Promise<Specimen>;

const fromFiles =
  (files: readonly File[]): Loader =>
  (report, open) =>
    loadFiles(files, open?.pages ?? [], report);

const fromDemo: Loader = async (report) => {
  const image = await (await fetch(imageUrl)).blob();
  return loadFiles([new File([atlasText], "sprites.json"), new File([image], "sprites.png")], [], report);
};

/** Takes files that are dropped anywhere on the page, while the scene is shown. */
function watchDrops(zone: HTMLElement, onDrop: (files: File[]) => void): void {
  const handle = (event: DragEvent): void => {
    if (!zone.isConnected || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("hovered", event.type === "dragover");
    if (event.type === "drop") onDrop([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, handle);
}

/** Returns a function that shows the grid in use, or hides the form when there is an atlas. */
function addGridForm(container: HTMLElement, onCut: (grid: Required<Grid>) => void): (specimen: Specimen) => void {
  const form = container.appendChild(element("form", { hidden: true, ariaLabel: "Grid" }));
  const field = (label: string, least: number): HTMLInputElement => {
    const input = element("input", { type: "number", min: `${least}`, required: true });
    form.append(element("label", {}, label, input));
    return input;
  };
  const [width, height, margin, spacing] = [
    field("Width", 1),
    field("Height", 1),
    field("Margin", 0),
    field("Spacing", 0),
  ];
  form.append(element("button", { type: "submit" }, "Cut into a grid"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onCut({
      frameWidth: width.valueAsNumber,
      frameHeight: height.valueAsNumber,
      margin: margin.valueAsNumber,
      spacing: spacing.valueAsNumber,
    });
  });
  return ({ cutBy }) => {
    form.hidden = !("grid" in cutBy);
    if (!("grid" in cutBy)) return;
    width.valueAsNumber = cutBy.grid.frameWidth;
    height.valueAsNumber = cutBy.grid.frameHeight;
    margin.valueAsNumber = cutBy.grid.margin;
    spacing.valueAsNumber = cutBy.grid.spacing;
  };
}

function describe({ pages, regions, cutBy }: Specimen): string {
  const name = "atlas" in cutBy ? cutBy.atlas : pages[0].name;
  const frames = regions.length === 1 ? "1 frame" : `${formatCount(regions.length)} frames`;
  return `${name}: ${frames}${pages.length > 1 ? ` on ${pages.length} pages` : ""}`;
}

/** Begins by loading the demo's own sheet. `onOpen` is called only for a load that succeeds and is still the latest. */
export function addOpener(container: HTMLElement, onOpen: (specimen: Specimen) => void): void {
  const picker = element("input", { type: "file", multiple: true, hidden: true });
  const status = element("output", { ariaLabel: "Sheet" });
  const progress = element("progress", { ariaLabel: "Loading", hidden: true });
  const problem = element("p", { className: "problem", role: "alert" });
  const choose = row(button("Choose files, or drop them", () => picker.click()));
  const zone = container.appendChild(
    element("section", { className: "opener" }, choose, picker, status, progress, problem),
  );
  const showGrid = addGridForm(zone, (grid) =>
    load(async (report, open) => {
      if (!open) throw new Error("Choose an image first.");
      await report(`Cutting ${open.pages[0].name}`, 0.5);
      return cutByGrid(open.pages[0], grid);
    }),
  );

  let open: Specimen | undefined;
  let latest: Loader | undefined;

  async function load(loader: Loader): Promise<void> {
    latest = loader;
    const isStale = (): boolean => latest !== loader;
    setText(problem, "");
    const report: Report = async (task, fractionDone) => {
      if (isStale()) throw new Error("This load is no longer wanted.");
      setText(status, `${task}…`);
      Object.assign(progress, { hidden: false, value: fractionDone });
      // Work goes on after the next paint, so that the bar is seen even before a long call.
      await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    };
    const outcome = await loader(report, open).catch(messageOf);
    if (isStale()) return;

    if (typeof outcome === "string") {
      setText(problem, outcome);
    } else {
      open = outcome;
      showGrid(open);
      onOpen(open);
    }
    progress.hidden = true;
    setText(status, open ? describe(open) : "");
  }

  picker.addEventListener("change", () => {
    if (picker.files?.length) load(fromFiles([...picker.files]));
    // The same file, once mended, must count as a change.
    picker.value = "";
  });
  watchDrops(zone, (files) => load(fromFiles(files)));
  load(fromDemo);
}
