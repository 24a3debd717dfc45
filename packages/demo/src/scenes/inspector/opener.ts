// The ways in for files, a drop and the pickers, with the progress and the messages of each.

import atlasText from "../../../assets/sprites.json?raw";
import imageUrl from "../../../assets/sprites.png";
import { messageOf } from "../../format";
import { button, element, setText } from "../../shell/dom";
import { decode, droppedFiles, namedByPath } from "./files";
import { addGridForm } from "./grid-form";
import { EMPTY_TRAY, loadFiles, type Outcome, setGrid, type Tools, type Tray } from "./load";
import { type Messages, problemWith } from "./messages";
import { cutSource, describeSpecimen, type Frame, type Settings, type Source, type Specimen } from "./specimen";
import { type Refresh, row, type State } from "./view";

export interface Opener extends Pick<State, "recut"> {
  refresh: Refresh;
}

/** One thing that the user asked for, given what the earlier ones left. */
type Loader = (tray: Tray, tools: Tools) => Promise<Outcome> | Outcome;

/** Of a batch of many files, the bar waits to be painted only each time that it has grown by this share. */
const PROGRESS_STEP = 0.04;

const quietly = (tray: Tray): Outcome => ({ tray, notes: [], problems: [] });

const fromFiles =
  (read: () => Promise<File[]> | File[]): Loader =>
  async (tray, tools) => {
    const files = await read();
    if (files.length === 0) throw new Error("The folder is empty.");
    return loadFiles(files, tray, tools);
  };

/** The demo's own sheet is shown while the user has none. It stays out of their tray. */
async function loadSample(tools: Tools): Promise<Outcome> {
  const image = await (await fetch(imageUrl)).blob();
  return loadFiles([new File([atlasText], "sprites.json"), new File([image], "sprites.png")], EMPTY_TRAY, tools);
}

/** A source that the library refuses gives no frames, and a problem. */
async function cutAll(
  sources: readonly Source[],
  settings: Settings,
  report: Tools["report"],
  problems: string[],
): Promise<Specimen> {
  const frames: Frame[][] = [];
  for (const [index, source] of sources.entries()) {
    await report(`Cutting ${source.name}`, 0.65 + (0.2 * index) / sources.length);
    await cutSource(source, settings).then(
      (cut) => frames.push(cut),
      (error) => problems.push(problemWith(source.name, error)),
    );
  }
  return { sources, settings, frames: frames.flat() };
}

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

/** Loads take turns, since each may need the files of the one before. */
export function addOpener(container: HTMLElement, onOpen: (specimen: Specimen, isSample: boolean) => void): Opener {
  const status = element("output", { ariaLabel: "Sheet" });
  const progress = element("progress", { ariaLabel: "Loading", hidden: true });
  const note = element("output", { className: "note", ariaLabel: "Files" });
  const problem = element("p", { className: "problem", role: "alert" });
  const messages = element("div", { className: "messages" }, problem, note);
  const close = button("Close all", () => load(() => quietly(EMPTY_TRAY)));
  const choose = row(...createPicker("Choose files, or drop them", false, load), ...createPicker("Folder", true, load));
  const zone = element("section", { className: "opener" }, choose, row(status, close), progress, messages);
  container.append(zone);
  close.hidden = true;
  const refresh = addGridForm(zone, (picture, grid) => load((tray) => quietly(setGrid(tray, picture, grid))));

  let open: Specimen | undefined;
  let sample: readonly Source[] = [];
  let settings: Settings = { alphaThreshold: 0 };
  let tray = EMPTY_TRAY;
  let queue = Promise.resolve();

  /** Work goes on after the next paint, so that the bar is seen even before a long call. */
  async function showProgress(fractionDone: number): Promise<void> {
    if (!progress.hidden && fractionDone < progress.value + PROGRESS_STEP) return;
    Object.assign(progress, { hidden: false, value: fractionDone });
    await painted();
  }

  function report(task: string, fractionDone: number): Promise<void> {
    setText(status, `${task}…`);
    return showProgress(fractionDone);
  }

  function say({ notes, problems }: Messages): void {
    setText(note, notes.join("\n"));
    setText(problem, problems.join("\n"));
    messages.scrollTo(0, 0);
  }

  function show(specimen: Specimen): void {
    if (specimen.frames.length === 0) return;
    open = specimen;
    onOpen(specimen, specimen.sources === sample);
  }

  async function run(loader: Loader): Promise<void> {
    say(quietly(tray));
    const outcome = await loader(tray, { report, decode });
    tray = outcome.tray;
    if (tray.sources.length === 0 && sample.length === 0) {
      const loaded = await loadSample({ report, decode });
      sample = loaded.tray.sources;
      outcome.problems.push(...loaded.problems);
    }
    const specimen = await cutAll(tray.sources.length > 0 ? tray.sources : sample, settings, report, outcome.problems);
    await report("Drawing", 0.9);
    show(specimen);
    await painted();
    say(outcome);
  }

  function enqueue(work: () => Promise<void>): void {
    queue = queue
      .then(work)
      .catch((error) => say({ notes: [], problems: [messageOf(error)] }))
      .then(() => {
        progress.hidden = true;
        close.hidden = tray.descriptors.length + tray.pictures.length === 0;
        setText(status, open ? describeSpecimen(open) : "");
      });
  }

  function load(loader: Loader): void {
    enqueue(() => run(loader));
  }

  /** Changes that come during one cut are all taken by the next. No text changes, which would move the slider. */
  function recut(change: Partial<Settings>): void {
    settings = { ...settings, ...change };
    enqueue(async () => {
      if (!open || open.settings === settings) return;
      const problems: string[] = [];
      const specimen = await cutAll(open.sources, settings, (_, done) => showProgress(done), problems);
      if (problems.length > 0) say({ notes: [], problems });
      show(specimen);
    });
  }

  watchDrops(zone, load);
  load(quietly);
  return { recut, refresh };
}
