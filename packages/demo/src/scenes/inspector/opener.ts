// The ways in for a sheet: a drop, the file picker and the grid's form, with the progress or the error of each.

import type { Grid } from "hitmask/core";
import atlasText from "../../../assets/sprites.json?raw";
import imageUrl from "../../../assets/sprites.png";
import { button, element, setText } from "../../shell/dom";
import { decode, droppedFiles, namedByPath } from "./files";
import { EMPTY_TRAY, loadFiles, messageOf, type Outcome, type Tools, type Tray } from "./load";
import { cutByGrid, describeSpecimen, type Specimen } from "./specimen";
import { row } from "./view";

/** One thing that the user asked for, given what the earlier ones left. */
type Loader = (tools: Tools, tray: Tray, open: Specimen | undefined) => Promise<Outcome>;

const fromFiles =
  (read: () => Promise<File[]> | File[]): Loader =>
  async (tools, tray) => {
    const files = await read();
    if (files.length === 0) throw new Error("The folder is empty.");
    return loadFiles(files, tray, tools);
  };

const fromGrid =
  (grid: Required<Grid>): Loader =>
  async ({ report }, tray, open) => {
    if (!open || !("grid" in open.cutBy)) throw new Error("Choose an image first.");
    await report(`Cutting ${open.pages[0].name}`, 0.5);
    return { tray, specimen: cutByGrid(open.pages[0], grid), notes: [], problems: [] };
  };

/** The demo's files stay out of the tray, or a user's own sprites.png would be taken for a new copy of theirs. */
const fromDemo: Loader = async (tools, tray) => {
  const image = await (await fetch(imageUrl)).blob();
  const files = [new File([atlasText], "sprites.json"), new File([image], "sprites.png")];
  return { ...(await loadFiles(files, tray, tools)), tray };
};

/** Resolves after the next paint. */
const painted = (): Promise<void> => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));

/** A button that opens the browser's dialog, and the hidden input behind it. */
function createPicker(label: string, webkitdirectory: boolean, load: (loader: Loader) => void): HTMLElement[] {
  const picker = element("input", { type: "file", multiple: true, hidden: true, webkitdirectory });
  picker.addEventListener("change", () => {
    const files = Array.from(picker.files ?? [], (file) => namedByPath(file, file.webkitRelativePath));
    if (files.length > 0) load(fromFiles(() => files));
    // The same file, once mended, must count as a change.
    picker.value = "";
  });
  return [button(label, () => picker.click()), picker];
}

/** Takes files that are dropped anywhere on the page, while the scene is shown. */
function watchDrops(zone: HTMLElement, load: (loader: Loader) => void): void {
  const handle = (event: DragEvent): void => {
    if (!zone.isConnected || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("hovered", event.type === "dragover");
    if (event.type === "drop") load(fromFiles(droppedFiles(event.dataTransfer)));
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

/** Begins by loading the demo's own sheet. Loads take turns, since each may need the files of the one before. */
export function addOpener(container: HTMLElement, onOpen: (specimen: Specimen) => void): void {
  const status = element("output", { ariaLabel: "Sheet" });
  const progress = element("progress", { ariaLabel: "Loading", hidden: true });
  const note = element("output", { className: "note", ariaLabel: "Files" });
  const problem = element("p", { className: "problem", role: "alert" });
  const choose = row(...createPicker("Choose files, or drop them", false, load), ...createPicker("Folder", true, load));
  const zone = element("section", { className: "opener" }, choose, status, progress, note, problem);
  container.append(zone);
  const showGrid = addGridForm(zone, (grid) => load(fromGrid(grid)));

  let open: Specimen | undefined;
  let tray = EMPTY_TRAY;
  let queue = Promise.resolve();

  /** Work goes on after the next paint, so that the bar is seen even before a long call. */
  function report(task: string, fractionDone: number): Promise<void> {
    setText(status, `${task}…`);
    Object.assign(progress, { hidden: false, value: fractionDone });
    return painted();
  }

  async function run(loader: Loader): Promise<void> {
    setText(problem, "");
    try {
      const outcome = await loader({ report, decode }, tray, open);
      tray = outcome.tray;
      if (outcome.specimen) await show(outcome.specimen);
      setText(note, outcome.notes.join("\n"));
      setText(problem, outcome.problems.join("\n"));
    } catch (error) {
      setText(problem, messageOf(error));
    }
    progress.hidden = true;
    setText(status, open ? describeSpecimen(open) : "");
  }

  /** The first drawing cuts the masks that it shows, so the bar stays until that is done. */
  async function show(specimen: Specimen): Promise<void> {
    await report("Drawing", 0.9);
    open = specimen;
    showGrid(specimen);
    onOpen(specimen);
    await painted();
  }

  function load(loader: Loader): void {
    queue = queue.then(() => run(loader));
  }

  watchDrops(zone, load);
  load(fromDemo);
}
