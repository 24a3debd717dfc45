import { complaint, show } from "../check";
import { checkMask, Mask } from "../mask/mask";
import type { Sheet } from "./sheet";

/** Numbers sheets 0, 1, 2, … so that a component can name a mask by two integers. */
export interface MaskStore {
  /** A list of masks is a sheet with those frames, and one mask a sheet of one. The store shares the masks: an edit shows in both. */
  add(sheet: Sheet | Mask | readonly Mask[]): number;
  /** Throws on an unknown sheet or frame. */
  get(sheet: number, frame?: number): Mask;
  /** Puts other masks under a sheet's number. Colliders take them up at their next sync. */
  replace(sheet: number, next: Sheet | Mask | readonly Mask[]): void;
  /** Frees the sheet. Its number is not given out again. */
  remove(sheet: number): void;
}

export class Store implements MaskStore {
  /** Each sheet's frames; undefined once it is removed. */
  readonly sheets: Array<readonly Mask[] | undefined> = [];

  add(sheet: Sheet | Mask | readonly Mask[]): number {
    return this.sheets.push(framesOf("sheet", sheet)) - 1;
  }

  get(sheet: number, frame = 0): Mask {
    const frames = this.framesAt(sheet);
    if (!Number.isInteger(frame) || frames[frame] === undefined)
      throw new RangeError(`frame is ${show(frame)}, ${this.whyMissing(sheet)}`);
    return frames[frame];
  }

  replace(sheet: number, next: Sheet | Mask | readonly Mask[]): void {
    this.framesAt(sheet);
    this.sheets[sheet] = framesOf("next", next);
  }

  remove(sheet: number): void {
    this.framesAt(sheet);
    this.sheets[sheet] = undefined;
  }

  /** Why this sheet, or a frame of it, is not there: the end of a sentence that names it. */
  whyMissing(sheet: unknown): string {
    const { sheets } = this;
    if (typeof sheet !== "number" || !(sheet in sheets))
      return `but the mask store has ${listing(sheets.length, "sheet")}.`;
    const frames = sheets[sheet];
    if (frames === undefined) return "but that sheet was removed from the mask store.";
    return `but sheet ${sheet} has ${listing(frames.length, "frame")}.`;
  }

  private framesAt(sheet: number): readonly Mask[] {
    const frames = Number.isInteger(sheet) ? this.sheets[sheet] : undefined;
    if (frames === undefined) throw new RangeError(`sheet is ${show(sheet)}, ${this.whyMissing(sheet)}`);
    return frames;
  }
}

function listing(count: number, noun: string): string {
  if (count === 0) return `no ${noun}s`;
  return count === 1 ? `1 ${noun} (0)` : `${count} ${noun}s (0 to ${count - 1})`;
}

function framesOf(name: string, sheet: Sheet | Mask | readonly Mask[]): readonly Mask[] {
  if (sheet instanceof Mask) return [sheet];
  const frames = Array.isArray(sheet) ? sheet : (sheet as Sheet)?.frames;
  if (!Array.isArray(frames)) throw new TypeError(complaint(name, sheet, "a sheet or a mask, or a list of masks"));
  for (const frame of frames) checkMask(`A frame of ${name}`, frame);
  return [...frames];
}

export function checkStore(masks: MaskStore): asserts masks is Store {
  if (!(masks instanceof Store)) throw new TypeError(complaint("masks", masks, "a store made by createMaskStore"));
}

/** An empty store. */
export function createMaskStore(): MaskStore {
  return new Store();
}
