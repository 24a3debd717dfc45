// Turns the files that a user chose into a specimen. They may come in any order and in several batches, so what is
// not whole yet waits in a tray.

import { type Pixels, type Region, sheetFromRegions } from "hitmask/core";
import { checkFit, type Descriptor, findNamed, isSameName, readDescriptor } from "./descriptor";
import { type CutAtlas, cutByGrid, joinAtlases, listOf, type Page, type Specimen } from "./specimen";

export interface Tools {
  /** Awaited before each piece of work, so that the page can show it. */
  report(task: string, fractionDone: number): Promise<void>;
  decode(file: File): Promise<Pixels>;
}

/** An atlas and the pages that it has so far. It is `cut` once it has them all. */
interface Entry {
  descriptor: Descriptor;
  pages: ReadonlyArray<Page | undefined>;
  cut?: CutAtlas;
}

export interface Tray {
  entries: readonly Entry[];
  /** Pictures that came with no atlas, the latest first. A new atlas may take these, but never another atlas's pages. */
  loose: readonly File[];
}

export interface Outcome {
  tray: Tray;
  /** Left out when the stage is to stay as it is. */
  specimen?: Specimen;
  /** What is still needed, and what was done that the user may not expect. */
  notes: string[];
  problems: string[];
}

/** One batch of files on its way into the tray. */
interface Batch extends Tools, Pick<Outcome, "notes" | "problems"> {
  images: readonly File[];
  descriptors: Descriptor[];
  loose: readonly File[];
  /** The pictures that some atlas has asked for. */
  claimed: Set<File>;
}

export const EMPTY_TRAY: Tray = { entries: [], loose: [] };

const IMAGE_NAME = /\.(png|jpe?g|webp|gif|avif|bmp)$/i;
const ATLAS_NAME = /\.(json|xml|atlas|atlas\.txt)$/i;
/** A file with another ending is tried as an atlas too, up to this many bytes. */
const LARGEST_STRAY = 4 * 2 ** 20;
const FRAMES_PER_REPORT = 1000;

const isImage = (file: File): boolean => file.type.startsWith("image/") || IMAGE_NAME.test(file.name);
const namesOf = (files: readonly File[]): string => listOf(files.map(({ name }) => name));

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A licence or the like is passed over. A file that is named like an atlas, or that came alone, gets its error. */
async function readDescriptors(batch: Batch, files: readonly File[]): Promise<void> {
  const skipped: File[] = [];
  for (const file of files) {
    const isMeant = ATLAS_NAME.test(file.name) || files.length + batch.images.length === 1;
    if (isMeant) await batch.report(`Reading ${file.name}`, 0);
    try {
      if (isMeant || file.size <= LARGEST_STRAY) batch.descriptors.push(await readDescriptor(file));
      else skipped.push(file);
    } catch (error) {
      if (isMeant) batch.problems.push(`${file.name}: ${messageOf(error)}`);
      else skipped.push(file);
    }
  }
  if (skipped.length > 0) batch.notes.push(`Skipped ${namesOf(skipped)}.`);
}

/** New atlases take the place of those in the tray, except of their fellows in a multipack. */
function entriesFor({ descriptors }: Batch, tray: Tray): readonly Entry[] {
  if (descriptors.length === 0) return tray.entries;
  const isAmong = (names: string[], { descriptor }: Entry): boolean =>
    names.some((name) => isSameName(name, descriptor.name));
  const related = descriptors.flatMap((descriptor) => descriptor.related);
  const replaced = descriptors.map(({ name }) => name);
  return [
    ...tray.entries.filter((entry) => isAmong(related, entry) && !isAmong(replaced, entry)),
    ...descriptors.map((descriptor) => ({ descriptor, pages: descriptor.atlas.images.map(() => undefined) })),
  ];
}

/** The picture for one page, if the batch has one, or the page is missing and an earlier batch left one. */
function pictureFor(
  { images, loose, descriptors }: Batch,
  { descriptor, pages }: Entry,
  index: number,
): File | undefined {
  const wanted = descriptor.atlas.images[index];
  const names = [wanted, pages[index]?.name ?? wanted];
  // The name in a descriptor often no longer holds, and its image is then called after it.
  if (pages.length === 1) names.push(descriptor.name.replace(/(\.atlas)?\.[^.]*$/, ".png"));
  const among = (files: readonly File[]): File | undefined =>
    names.map((name) => findNamed(files, name, descriptor)).find(Boolean);
  if (pages[index]) return among(images);
  const hasOnePicture = pages.length === 1 && descriptor.related.length === 0;
  const isOnlyChoice = hasOnePicture && images.length === 1 && (descriptors.length === 1 || wanted === "");
  return among(images) ?? (isOnlyChoice ? images[0] : among(loose));
}

/** A picture that is damaged or does not fit leaves the page as it was. */
async function pageFor(batch: Batch, entry: Entry, index: number): Promise<Page | undefined> {
  const file = pictureFor(batch, entry, index);
  if (!file) return entry.pages[index];
  batch.claimed.add(file);
  await batch.report(`Decoding ${file.name}`, 0.1 + (0.5 * index) / entry.pages.length);
  try {
    const page = { name: file.name, pixels: await batch.decode(file) };
    checkFit(entry.descriptor, index, page);
    if (entry.pages[index]) batch.notes.push(`Took the new ${file.name} for ${entry.descriptor.name}.`);
    else if (!batch.images.includes(file)) batch.notes.push(`Used ${file.name}, which you opened earlier.`);
    return page;
  } catch (error) {
    batch.problems.push(messageOf(error));
    return entry.pages[index];
  }
}

/** Cutting each frame once finds a bad one now, while the old sheet can still stay. */
async function cutAtlas({ report }: Tools, { name, atlas }: Descriptor, pages: readonly Page[]): Promise<CutAtlas> {
  const pixels = pages.map((page) => page.pixels);
  const total = atlas.regions.length;
  const regions: Required<Region>[] = [];
  for (let done = 0; done < total; done += FRAMES_PER_REPORT) {
    await report(`Cutting frame ${done + 1} of ${total}`, 0.6 + (0.3 * done) / total);
    try {
      regions.push(...sheetFromRegions(pixels, atlas.regions.slice(done, done + FRAMES_PER_REPORT)).regions);
    } catch (cause) {
      throw new Error(`${name}: ${messageOf(cause)}`, { cause });
    }
  }
  return { name, pages, regions };
}

/** Gives the same entry back when the batch has nothing for it. */
async function fill(batch: Batch, entry: Entry): Promise<Entry> {
  const { descriptor } = entry;
  const pages: Array<Page | undefined> = [];
  for (const index of entry.pages.keys()) pages.push(await pageFor(batch, entry, index));
  if (pages.every((page, index) => page === entry.pages[index])) return entry;
  const isWhole = pages.every((page) => page !== undefined);
  return { descriptor, pages, cut: isWhole ? await cutAtlas(batch, descriptor, pages) : undefined };
}

function needsOf(entries: readonly Entry[]): string[] {
  const isThere = (name: string): boolean => entries.some(({ descriptor }) => isSameName(descriptor.name, name));
  return entries.flatMap(({ descriptor: { name, atlas, related }, pages }) => {
    const images = atlas.images.filter((_, index) => !pages[index]).map((image) => image || "its picture");
    const missing = [...images, ...related.filter((other) => !isThere(other))];
    return missing.length > 0 ? [`${name} still needs ${listOf(missing)}.`] : [];
  });
}

async function openAlone({ report, decode }: Tools, file: File): Promise<Specimen> {
  await report(`Decoding ${file.name}`, 0.1);
  const pixels = await decode(file);
  await report(`Cutting ${file.name}`, 0.6);
  const wholeImage = { frameWidth: pixels.width, frameHeight: pixels.height, margin: 0, spacing: 0 };
  return cutByGrid({ name: file.name, pixels }, wholeImage);
}

/** Adds images, atlases or both to what the tray holds. The tray that is passed stays as it is. */
export async function loadFiles(files: readonly File[], tray: Tray, tools: Tools): Promise<Outcome> {
  const images = files.filter(isImage);
  const batch: Batch = {
    ...tools,
    images,
    descriptors: [],
    loose: tray.loose,
    claimed: new Set(),
    notes: [],
    problems: [],
  };
  const { descriptors, claimed, notes, problems } = batch;
  await readDescriptors(
    batch,
    files.filter((file) => !isImage(file)),
  );
  const isSuperseded = (old: File): boolean => images.some(({ name }) => name === old.name);
  const loose = [...images, ...tray.loose.filter((old) => !isSuperseded(old))];
  if (descriptors.length === 0 && problems.length > 0) return { tray: { ...tray, loose }, notes, problems };

  let entries: Entry[] = [];
  for (const entry of entriesFor(batch, tray)) entries.push(await fill(batch, entry));
  const isNewlyCut = entries.some((entry) => entry.cut && !tray.entries.includes(entry));
  let specimen = isNewlyCut ? joinAtlases(entries.flatMap(({ cut }) => cut ?? [])) : undefined;

  const unused = images.filter((image) => !claimed.has(image));
  if (descriptors.length === 0 && images.length === 1 && unused.length === 1) {
    specimen = await openAlone(tools, images[0]);
    // What is whole has been left for this picture. What is not may yet be given its files, and this may be one.
    if (needsOf(entries).length === 0) entries = [];
  } else if (unused.length > 0) {
    notes.push(`No atlas names ${namesOf(unused)}. Add their atlas, or open one picture alone.`);
  }
  notes.push(...needsOf(entries));
  // A picture that has completed a waiting atlas is that atlas's. One that was saved again may have a new one coming.
  const wasWaiting = descriptors.length > 0 || tray.entries.some(({ cut }) => !cut);
  const isFree = (file: File): boolean => !(wasWaiting && claimed.has(file));
  return { tray: { entries, loose: loose.filter(isFree) }, specimen, notes, problems };
}
