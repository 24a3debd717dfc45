// Which picture is which page of which atlas. An atlas takes what `loadSheet` would find beside it. Only then do those
// that are left guess among the pictures that no other has.

import { type Descriptor, hasStatedSize, misfitOf, type Page } from "./descriptor";
import { baseName, isSameName, pathBeside, plainPath } from "./paths";
import type { Opened, Picture } from "./specimen";

export interface Slot extends Page {
  picture?: Picture;
  /** Whether the picture is other than the one file of that name beside the atlas. */
  isGuess?: boolean;
  /** The picture that was there before this one, which has its name and its size. */
  replaced?: Picture;
}

type Rule = (slot: Slot, picture: Picture) => boolean;

const wantedBy = ({ descriptor, index }: Slot): string => descriptor.atlas.images[index];
const hasNoFolder = ({ file }: Opened): boolean => !file.name.includes("/");
const isOnlyPage = ({ descriptor }: Slot): boolean => descriptor.atlas.images.length === 1;

/** The name in a descriptor often no longer holds, and its image is then called after it. */
const namesakeOf = ({ descriptor }: Slot): string =>
  baseName(descriptor.file.name).replace(/(\.atlas)?\.[^.]*$/, ".png");

/** Files that came without a folder count as one folder only if they came together. */
function isAt({ descriptor }: Slot, picture: Picture, path: string): boolean {
  if (hasNoFolder(picture) && picture.batch !== descriptor.batch) return false;
  return plainPath(picture.file.name) === pathBeside(descriptor.file.name, path);
}

const isNamed: Rule = (slot, { file }) => isSameName(file.name, wantedBy(slot));
const isNamesake: Rule = (slot, { file }) => isOnlyPage(slot) && isSameName(file.name, namesakeOf(slot));

// The places in which `loadSheet` looks.
const asWritten: Rule = (slot, picture) => isAt(slot, picture, wantedBy(slot));
const byName: Rule = (slot, picture) => isAt(slot, picture, baseName(wantedBy(slot)));
const asNamesake: Rule = (slot, picture) => isOnlyPage(slot) && isAt(slot, picture, namesakeOf(slot));

/** A picture of any name will do if it came alone: with the atlas, after it, or just before it at the stated size. */
function loneRule(descriptors: readonly Descriptor[], pictures: readonly Picture[]): Rule {
  return (slot, picture) => {
    const { descriptor } = slot;
    if (!isOnlyPage(slot) || descriptor.related.length > 0) return false;
    if (pictures.some((other) => other !== picture && other.batch === picture.batch)) return false;
    if (picture.batch < descriptor.batch) return picture.batch === descriptor.batch - 1 && hasStatedSize(slot, picture);
    return !descriptors.some(({ batch }) => batch > descriptor.batch && batch <= picture.batch);
  };
}

/** The likeliest first: spelt as in the atlas, of the size that it states, and opened at about the same time. */
function candidatesFor(slot: Slot, pictures: readonly Picture[], rule: Rule): Picture[] {
  const doubtOf = (picture: Picture): number =>
    Number(baseName(picture.file.name) !== baseName(wantedBy(slot))) + 2 * Number(!hasStatedSize(slot, picture));
  const wait = ({ batch }: Picture): number => Math.abs(batch - slot.descriptor.batch);
  return pictures
    .filter((picture) => rule(slot, picture) && !misfitOf(slot, picture))
    .sort((a, b) => doubtOf(a) - doubtOf(b) || wait(a) - wait(b) || a.batch - b.batch);
}

/** Whether a later file is an earlier one that has been saved again: nothing in its path says otherwise. */
export function isSavedAgain(later: Opened, earlier: Opened): boolean {
  const [a, b] = [later, earlier].map(({ file }) => `/${plainPath(file.name)}`);
  return later.batch > earlier.batch && (a.endsWith(b) || b.endsWith(a));
}

/** Takes both lists in the order in which they were opened. */
export function pair(descriptors: readonly Descriptor[], pictures: readonly Picture[]): Slot[] {
  const slots = descriptors.flatMap((descriptor) =>
    descriptor.atlas.images.map((_, index): Slot => ({ descriptor, index })),
  );
  const taken = new Set<Picture>();

  function assign(rule: Rule, isSure: boolean): void {
    for (const slot of slots.filter(({ picture }) => !picture)) {
      const candidates = candidatesFor(slot, pictures, rule);
      const picture = candidates.find((each) => !taken.has(each)) ?? (isSure ? candidates[0] : undefined);
      if (!picture) continue;
      const hasTwin = candidates.some((other) => other !== picture && other.file.name === picture.file.name);
      Object.assign(slot, { picture, isGuess: !isSure || hasTwin || !isNamed(slot, picture) });
      taken.add(picture);
    }
  }

  // Files without a folder may be from several. So an atlas gives way to one that is called after the picture that both
  // name, if it has a picture that is called after itself.
  const namers = slots.filter((slot) => isSameName(wantedBy(slot), namesakeOf(slot)));
  const givesWay = (slot: Slot): boolean =>
    !namers.includes(slot) && namers.some((other) => isSameName(wantedBy(other), wantedBy(slot)));
  assign(
    (slot, picture) =>
      hasNoFolder(slot.descriptor) && hasNoFolder(picture) && isNamesake(slot, picture) && givesWay(slot),
    false,
  );
  for (const rule of [asWritten, byName, asNamesake]) assign(rule, true);

  const guesses: Rule[] = [
    (slot, picture) => isNamed(slot, picture) && isNamesake(slot, picture),
    (slot, picture) => isNamed(slot, picture) || slot.descriptor.formerPages[slot.index] === picture.file.name,
    isNamesake,
    loneRule(descriptors, pictures),
  ];
  for (const rule of guesses) assign(rule, false);

  for (const slot of slots) {
    const { picture } = slot;
    const newer = picture && pictures.filter((other) => !taken.has(other) && isNewVersion(other, picture)).at(-1);
    if (newer) Object.assign(slot, { picture: newer, replaced: picture });
  }
  return slots;
}

export function isNewVersion(later: Picture, earlier: Picture): boolean {
  const [a, b] = [later.pixels, earlier.pixels];
  return a.width === b.width && a.height === b.height && isSavedAgain(later, earlier);
}
