// Two frames of a sheet, to move, turn and scale against each other. A world unit is one pixel of the image.

import {
  boundsOverlap,
  type Contact,
  contact,
  containsPoint,
  distance,
  overlapArea,
  type Placed,
  type Point,
  type Pose,
  place,
} from "hitmask/core";
import { clamp, type Nearness, SCALE } from "../../rules";
import type { Frame, Specimen } from "./specimen";

/** One of the two frames on the stage. x and y are its centre, about which it turns. */
export interface Piece extends Point {
  frame: number;
  degrees: number;
  scale: number;
}

/** Each change makes a new one, so what is worked out from it holds until it is replaced. */
export interface Inspection {
  readonly specimen: Specimen;
  readonly pieces: readonly Readonly<Piece>[];
  /** The index of the piece that the controls act on. */
  readonly chosen: number;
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

export function chosenFrame({ specimen, pieces, chosen }: Inspection): Frame {
  return specimen.frames[pieces[chosen].frame];
}

function longestSide({ specimen: { frames }, pieces }: Inspection): number {
  return Math.max(1, ...pieces.flatMap(({ frame }) => [frames[frame].mask.width, frames[frame].mask.height]));
}

function setSideBySide(inspection: Inspection): Inspection {
  const offCentre = Math.ceil(STAGE.offCentre * longestSide(inspection));
  const pieces = inspection.pieces.map((piece, index) => ({ ...piece, x: index === 0 ? -offCentre : offCentre, y: 0 }));
  return { ...inspection, pieces };
}

export function inspect(specimen: Specimen, frames = [0, 1]): Inspection {
  const last = specimen.frames.length - 1;
  const pieces = frames.map((frame) => ({ frame: clamp(frame, 0, last), x: 0, y: 0, degrees: 0, scale: 1 }));
  return setSideBySide({ specimen, pieces, chosen: 0 });
}

function isLike(a: Frame, b: Frame): boolean {
  const isSameSize = a.mask.width === b.mask.width && a.mask.height === b.mask.height;
  return isSameSize && a.index === b.index && a.name === b.name && a.source.name === b.source.name;
}

/**
 * Frames that have only been cut or opened again stay as they stand. Otherwise what is new comes on the stage, and a
 * single new frame is set against one that was there.
 */
export function reopen(inspection: Inspection, specimen: Specimen): Inspection {
  const before = inspection.pieces.map(({ frame }) => inspection.specimen.frames[frame]);
  const known = new Set(inspection.specimen.sources);
  const fresh = specimen.frames.filter(({ source }) => !known.has(source));
  const kept = before.map((old) =>
    specimen.frames.findIndex((frame) => frame.source === old.source && isLike(frame, old)),
  );
  const renewed = before.map((old) => fresh.findIndex((frame) => isLike(frame, old)));
  // Of two pictures that have one name and are both open, each gets a piece.
  if (before[0].source.name === before[1].source.name && kept[1] >= 0) renewed[1] = -1;

  const frames = kept.map((frame, index) => (renewed[index] >= 0 ? renewed[index] : frame));
  if (frames.every((frame) => frame >= 0) && (fresh.length === 0 || renewed.some((frame) => frame >= 0))) {
    const pieces = inspection.pieces.map((piece, index) => ({ ...piece, frame: frames[index] }));
    return { ...inspection, specimen, pieces };
  }
  const other = [kept[inspection.chosen], ...kept].find((frame) => frame >= 0);
  return inspect(specimen, [0, fresh.length === 1 && other !== undefined ? other : 1]);
}

/** The size of the world, which is centred on (0, 0). */
export function stageOf(inspection: Inspection): { width: number; height: number } {
  const growth = Math.max(1, ...inspection.pieces.map(({ scale }) => scale / LARGEST_FITTING_SCALE));
  const unit = longestSide(inspection) * growth;
  return { width: STAGE.width * unit, height: STAGE.height * unit };
}

/** Changes the chosen piece, within its limits. A frame that resizes the stage sets the two side by side again. */
export function adjust(inspection: Inspection, change: Partial<Piece>): Inspection {
  const { specimen, pieces, chosen } = inspection;
  const piece = { ...pieces[chosen], ...change };
  piece.frame = clamp(piece.frame, 0, specimen.frames.length - 1);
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

export function placedPieces({ specimen, pieces }: Inspection): Placed[] {
  return pieces.map((piece) => place(specimen.frames[piece.frame].mask, poseOf(piece)));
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
export function findFrames({ frames }: Specimen, text: string): number[] {
  const wanted = text.toLowerCase();
  return frames.flatMap(({ name }, frame) => (name.toLowerCase().includes(wanted) ? [frame] : []));
}
