// What the inspector says about a batch of files, to someone who may never have seen the library.

import { messageOf } from "../../format";
import { misfitOf, statedSize } from "./descriptor";
import type { Slot } from "./pairing";
import { isSameName } from "./paths";
import { listOf, type Picture } from "./specimen";

export interface Messages {
  /** What is still needed, and what was done that the user may not expect. */
  notes: string[];
  problems: string[];
}

/** What a message shows of a file that is no text. */
const BYTES = /\uFFFD|(?!\s)\p{Cc}|\\u00[01]/u;

/** Whether the file is of another kind, and so no broken atlas. */
export const notAnAtlas = (error: unknown): boolean => messageOf(error).includes("An atlas must be");

export const unreadable = (name: string): string => `${name}: It cannot be read as a picture or as an atlas.`;

/** The library's message, after the file's name, and without what only a programmer can use. */
export function problemWith(name: string, error: unknown): string {
  const message = messageOf(error)
    .replace(`${name}: `, "")
    .replace(/,? for load\w+|, and give that as `\w+`/, "");
  return BYTES.test(message) ? unreadable(name) : `${name}: ${message}`;
}

function notesOnPage(slot: Slot, { file, pixels }: Picture): string[] {
  const { descriptor, index, isGuess, replaced } = slot;
  const atlas = descriptor.file.name;
  const wanted = descriptor.atlas.images[index];
  const [stated, size] = [statedSize(slot), `${pixels.width}×${pixels.height}`];
  const notes: string[] = [];
  if (replaced) notes.push(`Took the new ${file.name} for ${atlas}.`);
  else if (isGuess) notes.push(`Guessed ${file.name} for ${atlas}, which names ${wanted || "no picture"}.`);
  if (stated && stated !== size) notes.push(`${file.name} is ${size}, but ${atlas} was made for ${stated}.`);
  return notes;
}

/** Speaks only of the atlases that this batch has brought, or has brought a picture for. */
export function messagesAbout(slots: readonly Slot[], pictures: readonly Picture[], batch: number): Messages {
  const messages: Messages = { notes: [], problems: [] };
  const descriptors = [...new Set(slots.map(({ descriptor }) => descriptor))];
  const taken = new Set(slots.flatMap(({ picture, replaced }) => [picture, replaced]));
  const loose = pictures.filter((picture) => !taken.has(picture));
  for (const descriptor of descriptors) {
    const { file, atlas, related } = descriptor;
    const own = slots.filter((slot) => slot.descriptor === descriptor);
    const isNews = (picture: Picture): boolean => picture.batch === batch || descriptor.batch === batch;
    let isConcerned = descriptor.batch === batch;
    for (const slot of own) {
      const { picture, index } = slot;
      const rival = loose.filter((each) => isNews(each) && isSameName(each.file.name, atlas.images[index])).at(-1);
      if (picture && isNews(picture)) messages.notes.push(...notesOnPage(slot, picture));
      else if (picture && rival)
        messages.notes.push(`Opened ${rival.file.name} by itself. ${file.name} keeps its own.`);
      const misfit = !picture && rival && misfitOf(slot, rival);
      if (misfit) messages.problems.push(misfit);
      isConcerned ||= picture?.batch === batch || Boolean(misfit);
    }
    const missing = [
      ...own.filter(({ picture }) => !picture).map(({ index }) => atlas.images[index] || "its picture"),
      ...related.filter((name) => !descriptors.some((other) => isSameName(other.file.name, name))),
    ];
    if (isConcerned && missing.length > 0) messages.notes.push(`${file.name} still needs ${listOf(missing)}.`);
  }
  return messages;
}
