// Adds the files that a user chose to those that are open. They may come in any order and in several batches, so
// after each batch the atlases and the pictures are paired afresh.

import type { Grid, Pixels } from "hitmask/core";
import { type Descriptor, readDescriptor } from "./descriptor";
import { type Messages, messagesAbout, notAnAtlas, problemWith, unreadable } from "./messages";
import { isNewVersion, isSavedAgain, pair, type Slot } from "./pairing";
import { faultOfGrid, listOf, type Picture, type Source } from "./specimen";

export interface Tools {
  /** Awaited before each piece of work, so that the page can show it. */
  report(task: string, fractionDone: number): Promise<void>;
  decode(file: File): Promise<Pixels>;
}

/** All that is open. */
export interface Tray {
  batches: number;
  /** In the order in which they came. */
  descriptors: readonly Descriptor[];
  pictures: readonly Picture[];
  /** What can be cut from them, the latest to change first. One that has not changed is the same object as before. */
  sources: readonly Source[];
}

export interface Outcome extends Messages {
  tray: Tray;
}

/** One batch of files on its way into the tray. */
type Batch = Tools & Messages & { batch: number };

export const EMPTY_TRAY: Tray = { batches: 0, descriptors: [], pictures: [], sources: [] };

const IMAGE_NAME = /\.(png|jpe?g|webp|gif|avif|bmp)$/i;
const ATLAS_NAME = /\.(json|xml|atlas|atlas\.txt)$/i;
/** A file with another ending is tried as an atlas too, up to this many bytes. */
const LARGEST_STRAY = 4 * 2 ** 20;
/** No picture is opened once those that are open have this many pixels, which take a gibibyte. */
const MOST_PIXELS = 2 ** 28;

const isImage = (file: File): boolean => file.type.startsWith("image/") || IMAGE_NAME.test(file.name);
const namesOf = (files: readonly File[]): string => listOf(files.map(({ name }) => name));

/** A licence, a map or the like is passed over. A broken atlas, or a file that came alone, gets its error. */
async function readDescriptors(
  { report, batch, notes, problems }: Batch,
  files: readonly File[],
): Promise<Descriptor[]> {
  const descriptors: Descriptor[] = [];
  const skipped: File[] = [];
  for (const file of files.filter((each) => !isImage(each))) {
    const isMeant = ATLAS_NAME.test(file.name);
    if (isMeant) await report(`Reading ${file.name}`, 0);
    try {
      if (isMeant || files.length === 1 || file.size <= LARGEST_STRAY)
        descriptors.push(await readDescriptor(file, batch));
      else skipped.push(file);
    } catch (error) {
      const isOfOtherKind = notAnAtlas(error);
      if (files.length > 1 && (isOfOtherKind || !isMeant)) skipped.push(file);
      else problems.push(isMeant || isOfOtherKind ? problemWith(file.name, error) : unreadable(file.name));
    }
  }
  if (skipped.length > 0) notes.push(`Skipped ${namesOf(skipped)}.`);
  return descriptors;
}

async function readPictures({ report, decode, batch, problems }: Batch, files: File[], tray: Tray): Promise<Picture[]> {
  const pictures: Picture[] = [];
  let total = tray.pictures.reduce((sum, { pixels }) => sum + pixels.width * pixels.height, 0);
  for (const [index, file] of files.entries()) {
    if (total >= MOST_PIXELS) {
      problems.push(`There is no room for ${namesOf(files.slice(index))}. Close all, and open fewer pictures.`);
      break;
    }
    await report(`Decoding ${file.name}`, 0.1 + (0.5 * index) / files.length);
    try {
      const pixels = await decode(file);
      total += pixels.width * pixels.height;
      pictures.push({ file, batch, pixels });
    } catch (error) {
      problems.push(problemWith(file.name, error));
    }
  }
  return pictures;
}

/** Each whole atlas, and then each picture that is no page. */
function sourcesOf(slots: readonly Slot[], pictures: readonly Picture[], before: readonly Source[]): Source[] {
  const atlases = [...new Set(slots.map(({ descriptor }) => descriptor))].flatMap((descriptor): Source[] => {
    const pages = slots.filter((slot) => slot.descriptor === descriptor).map(({ picture }) => picture);
    const { file } = descriptor;
    return pages.every((page) => page !== undefined) ? [{ name: file.name, atlas: file, pages }] : [];
  });
  const used = new Set(slots.flatMap(({ picture, replaced }) => [picture, replaced]));
  const loose = pictures
    .filter((picture) => !used.has(picture))
    .map((picture): Source => ({ name: picture.file.name, pages: [picture], grid: picture.grid }));
  const all = [...atlases, ...loose];
  const isSame = (a: Source, b: Source): boolean =>
    a.atlas === b.atlas && a.pages.every((page, index) => page === b.pages[index]);
  return [
    ...all.filter((source) => !before.some((old) => isSame(old, source))),
    ...before.filter((old) => all.some((source) => isSame(old, source))),
  ];
}

function hasSamePixels({ pixels: a }: Picture, { pixels: b }: Picture): boolean {
  return a.width === b.width && a.data.length === b.data.length && a.data.every((byte, at) => byte === b.data[at]);
}

/**
 * A new picture takes the place and the grid of an earlier one with its name. But where no folder tells them apart, and
 * the earlier is neither the same picture, nor cut by a grid, nor the page of an atlas that is replaced, both stay.
 */
function addPictures({ notes }: Batch, added: readonly Picture[], tray: Tray, orphans: readonly Picture[]): Picture[] {
  const isPage = (picture: Picture): boolean =>
    tray.sources.some(({ atlas, pages }) => atlas && pages.includes(picture));
  let pictures = [...tray.pictures];
  for (const picture of added) {
    const isReplaced = (old: Picture): boolean => {
      if (!isSavedAgain(picture, old)) return false;
      if (orphans.includes(old) || (picture.file.name === old.file.name && old.file.name.includes("/"))) return true;
      return !isPage(old) && (old.grid !== undefined || hasSamePixels(old, picture));
    };
    const grid = pictures.filter(isReplaced).find((old) => old.grid)?.grid;
    const fault = grid && faultOfGrid(picture, grid);
    if (grid) notes.push(fault ?? `Took the new ${picture.file.name}, and kept its grid.`);
    pictures = [...pictures.filter((old) => !isReplaced(old)), { ...picture, grid: fault ? undefined : grid }];
  }
  return pictures;
}

/** Adds pictures, atlases or both. The tray that is passed stays as it is. */
export async function loadFiles(files: readonly File[], tray: Tray, tools: Tools): Promise<Outcome> {
  const batch: Batch = { ...tools, batch: tray.batches + 1, notes: [], problems: [] };
  const added = await readDescriptors(batch, files);
  const addedPictures = await readPictures(batch, files.filter(isImage), tray);

  // A new descriptor takes the place of one with its name, and may go on with that one's pages.
  const replaced = tray.descriptors.filter((old) => added.some((each) => isSavedAgain(each, old)));
  const pagesOf = ({ file }: Descriptor) => tray.sources.find(({ atlas }) => atlas === file)?.pages ?? [];
  for (const descriptor of added) {
    const formerPages = replaced.filter((old) => isSavedAgain(descriptor, old)).flatMap(pagesOf);
    descriptor.formerPages = formerPages.map(({ file }) => file.name);
  }
  const descriptors = [...tray.descriptors.filter((old) => !replaced.includes(old)), ...added];
  const orphans = replaced
    .flatMap(pagesOf)
    .flatMap((page) => tray.pictures.filter((old) => old === page || isNewVersion(page, old)));
  const offered = addPictures(batch, addedPictures, tray, orphans);

  const slots = pair(descriptors, offered);
  const used = new Set(slots.flatMap(({ picture, replaced }) => [picture, replaced]));
  // An older version of a page is of no more use.
  const isOutdated = (old: Picture): boolean =>
    slots.some(({ picture }) => picture && (orphans.includes(old) ? isSavedAgain : isNewVersion)(picture, old));
  const pictures = offered.filter((picture) => used.has(picture) || !isOutdated(picture));

  const { notes, problems } = messagesAbout(slots, pictures, batch.batch);
  return {
    tray: { batches: batch.batch, descriptors, pictures, sources: sourcesOf(slots, pictures, tray.sources) },
    notes: [...notes, ...batch.notes],
    problems: [...batch.problems, ...problems],
  };
}

/** Throws if the grid does not suit the picture. */
export function setGrid(tray: Tray, picture: Picture, grid: Required<Grid>): Tray {
  const fault = faultOfGrid(picture, grid);
  if (fault) throw new RangeError(fault);
  const pictures = tray.pictures.map((each) => (each.file === picture.file ? { ...each, grid } : each));
  return { ...tray, pictures, sources: sourcesOf(pair(tray.descriptors, pictures), pictures, tray.sources) };
}
