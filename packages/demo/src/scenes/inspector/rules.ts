// Two frames of a sheet, to move, turn and scale against each other. A world unit is one pixel of the image.

import {
  boundsOverlap,
  type Contact,
  contact,
  containsPoint,
  distance,
  type Mask,
  overlapArea,
  type Placed,
  type Point,
  type Pose,
  place,
  sheetFromRegions,
} from "hitmask/core";
import { clamp, type Nearness, SCALE } from "../../rules";
import type { Specimen } from "./specimen";

/** One of the two frames on the stage. x and y are its centre, about which it turns. */
export interface Piece extends Point {
  frame: number;
  degrees: number;
  scale: number;
}

/** Each change makes a new one, so what is worked out from it holds until it is replaced. */
export interface Inspection {
  readonly specimen: Specimen;
  readonly threshold: number;
  /** A colour that counts as empty, 0xRRGGBB. */
  readonly colorKey?: number;
  readonly pieces: readonly Readonly<Piece>[];
  /** The index of the piece that the controls act on. */
  readonly chosen: number;
  /** A frame's mask at this threshold and key. It is cut when first asked for, so a large sheet slides as fast as a small one. */
  maskOf(frame: number): Mask;
}

export interface Verdict {
  nearness: Nearness;
  /** Infinity when a frame is empty. */
  gap: number;
  sharedArea: number;
  contact: Contact | null;
}

/** In lengths of the longest side of the two frames. */
const STAGE = { width: 2.8, height: 1.7, offCentre: 0.6 };
/** Beyond this scale the stage grows, to keep the piece in view. */
const LARGEST_FITTING_SCALE = 1.5;

function createCutter({ specimen, threshold, colorKey }: Omit<Inspection, "maskOf">): Inspection["maskOf"] {
  const { pages, regions } = specimen;
  const options = { alphaThreshold: threshold, colorKey };
  const pixels = pages.map((page) => page.pixels);
  const masks = new Map<number, Mask>();
  return (frame) => {
    const mask = masks.get(frame) ?? sheetFromRegions(pixels, [regions[frame]], options).frames[0];
    masks.set(frame, mask);
    return mask;
  };
}

function longestSide({ specimen: { regions }, pieces }: Inspection): number {
  return Math.max(1, ...pieces.flatMap(({ frame }) => [regions[frame].fullWidth, regions[frame].fullHeight]));
}

function setSideBySide(inspection: Inspection): Inspection {
  const offCentre = Math.ceil(STAGE.offCentre * longestSide(inspection));
  const pieces = inspection.pieces.map((piece, index) => ({ ...piece, x: index === 0 ? -offCentre : offCentre, y: 0 }));
  return { ...inspection, pieces };
}

export function inspect(specimen: Specimen, threshold = 0, frames = [0, 1]): Inspection {
  const last = specimen.regions.length - 1;
  const pieces = frames.map((frame) => ({ frame: Math.min(frame, last), x: 0, y: 0, degrees: 0, scale: 1 }));
  return setSideBySide(withCutter({ specimen, threshold, pieces, chosen: 0 }));
}

function withCutter(inspection: Omit<Inspection, "maskOf">): Inspection {
  return { ...inspection, maskOf: createCutter(inspection) };
}

/** Keeps the threshold and the key. Where only the pictures are new, the pieces stay as they stand too. */
export function reopen(inspection: Inspection, specimen: Specimen): Inspection {
  const layoutOf = ({ regions }: Specimen): string =>
    regions.map(({ name, fullWidth, fullHeight }) => `${name} ${fullWidth} ${fullHeight}`).join();
  if (layoutOf(specimen) === layoutOf(inspection.specimen)) return withCutter({ ...inspection, specimen });
  return setColorKey(inspect(specimen, inspection.threshold), inspection.colorKey);
}

/** The size of the world, which is centred on (0, 0). */
export function stageOf(inspection: Inspection): { width: number; height: number } {
  const growth = Math.max(1, ...inspection.pieces.map(({ scale }) => scale / LARGEST_FITTING_SCALE));
  const unit = longestSide(inspection) * growth;
  return { width: STAGE.width * unit, height: STAGE.height * unit };
}

export function setThreshold(inspection: Inspection, threshold: number): Inspection {
  return withCutter({ ...inspection, threshold });
}

export function setColorKey(inspection: Inspection, colorKey: number | undefined): Inspection {
  return withCutter({ ...inspection, colorKey });
}

/** Changes the chosen piece, within its limits. A frame that resizes the stage sets the two side by side again. */
export function adjust(inspection: Inspection, change: Partial<Piece>): Inspection {
  const { specimen, pieces, chosen } = inspection;
  const piece = { ...pieces[chosen], ...change };
  piece.frame = clamp(piece.frame, 0, specimen.regions.length - 1);
  piece.scale = clamp(piece.scale, SCALE.least, SCALE.most);
  if (Math.abs(piece.degrees) > 180) piece.degrees -= 360 * Math.round(piece.degrees / 360);

  const adjusted = { ...inspection, pieces: pieces.map((other, index) => (index === chosen ? piece : other)) };
  const { width, height } = stageOf(adjusted);
  const inside = ({ x, y }: Point): Point => ({
    x: clamp(x, -width / 2, width / 2),
    y: clamp(y, -height / 2, height / 2),
  });
  adjusted.pieces = adjusted.pieces.map((each) => ({ ...each, ...inside(each) }));
  return longestSide(adjusted) === longestSide(inspection) ? adjusted : setSideBySide(adjusted);
}

export function poseOf({ x, y, degrees, scale }: Piece): Pose {
  return { x, y, rotation: (degrees * Math.PI) / 180, scale, originX: 0.5, originY: 0.5 };
}

export function placedPieces({ pieces, maskOf }: Inspection): Placed[] {
  return pieces.map((piece) => place(maskOf(piece.frame), poseOf(piece)));
}

/** Chooses the other piece when only it is under the point. So a drag beside both moves the chosen one. */
export function chooseAt(inspection: Inspection, { x, y }: Point): Inspection {
  const isUnder = placedPieces(inspection).map((placed) => containsPoint(placed, x, y));
  const other = 1 - inspection.chosen;
  return isUnder[other] && !isUnder[inspection.chosen] ? { ...inspection, chosen: other } : inspection;
}

export function verdictOf(inspection: Inspection): Verdict {
  const [a, b] = placedPieces(inspection);
  const found = contact(a, b);
  if (found) return { nearness: "touching", gap: 0, sharedArea: overlapArea(a, b), contact: found };
  return { nearness: boundsOverlap(a, b) ? "boxesMeet" : "apart", gap: distance(a, b), sharedArea: 0, contact: null };
}

/** The frames whose names hold this text, whatever its case. */
export function findFrames({ regions }: Specimen, text: string): number[] {
  const wanted = text.toLowerCase();
  return regions.flatMap(({ name }, frame) => (name.toLowerCase().includes(wanted) ? [frame] : []));
}
