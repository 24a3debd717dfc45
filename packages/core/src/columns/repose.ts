// The short way through a sync, for colliders that keep their mask and traits: in most steps, nearly all.
//
// It comes to the same bits as Row.read and Colliders.write, which take whatever is new, different or bad.
// But its loops call nothing that an engine cannot inline, and keep their numbers in locals. Each array is
// then checked once and not once for each id, which saves about a third of the time.

import { isWithin } from "../check";
import { areBits, CONTINUOUS, SENSOR } from "../colliders/options";
import type { Colliders } from "../colliders/table";
import { INDEX_BITS, MAX_FACTOR, MAX_POSITION, MIN_SCALE } from "../limits";
import { IntList } from "../lists";
import { Turn, toRadians } from "../transform/turn";
import { type CheckedSource, isFlag } from "./source";

const angle = { rotation: 0 };
const turn = new Turn();

export class Reposer {
  private readonly moved = new IntList();

  constructor(private readonly colliders: Colliders) {}

  /** Sets `met` to 1 for the slots that it has brought up to date, and returns how many they are. */
  update(ids: ArrayLike<number>, source: CheckedSource, met: Uint8Array): number {
    const { colliders, moved } = this;
    moved.count = 0;
    moved.reserve(colliders.size);
    this.findSameKind(ids, source, met);
    const count = this.readPoses(source, met);
    colliders.noteMoves(moved);
    return count;
  }

  private findSameKind(ids: ArrayLike<number>, source: CheckedSource, met: Uint8Array): void {
    const { sheet: sheetOf, frame: frameOf, layer: layerOf, collidesWith: collidesWithOf } = source.columns;
    const { continuous: continuousOf, sensor: sensorOf } = source.columns;
    const { sheets } = source.masks;
    const { slots, masks, layers, collidesWith: collidesWiths, flags } = this.colliders;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i] & INDEX_BITS;
      const sheet = sheetOf === undefined ? 0 : sheetOf[id];
      const frame = frameOf === undefined ? 0 : frameOf[id];
      const layer = layerOf === undefined ? 1 : layerOf[id];
      const collidesWith = collidesWithOf === undefined ? -1 : collidesWithOf[id];
      const continuous = continuousOf === undefined ? 0 : continuousOf[id];
      const sensor = sensorOf === undefined ? 0 : sensorOf[id];
      if (id >= slots.length || slots[id] === 0 || typeof sheet !== "number" || typeof frame !== "number") continue;
      if (!areBits(layer) || !areBits(collidesWith) || !isFlag(continuous) || !isFlag(sensor)) continue;

      const slot = (slots[id] - 1) & INDEX_BITS;
      const keepsLayers = (layer | 0) === layers[slot] && (collidesWith | 0) === collidesWiths[slot];
      const keepsFlags = ((continuous ? CONTINUOUS : 0) | (sensor ? SENSOR : 0)) === flags[slot];
      if (keepsLayers && keepsFlags && sheets[sheet]?.[frame] === masks[slot]) met[slot] = 1;
    }
  }

  /** Takes `met` back from a slot with a bad cell, or with a scale that flattens it. */
  private readPoses({ columns, angleUnit }: CheckedSource, met: Uint8Array): number {
    const { x: xOf, y: yOf, rotation: rotationOf, scaleX: scaleXOf, scaleY: scaleYOf } = columns;
    const { originX: originXOf, originY: originYOf, flipX: flipXOf, flipY: flipYOf } = columns;
    const { ids, masks, placements: rows, marks, starts } = this.colliders;
    const { moved } = this;
    const { items } = moved;
    const isInDegrees = angleUnit === "degrees";
    let count = 0;
    for (let slot = 0, end = masks.length & INDEX_BITS; slot < end; slot++) {
      if (met[slot] === 0) continue;
      met[slot] = 0;
      const id = ids[slot] & INDEX_BITS;
      const mask = masks[slot];
      const x = xOf === undefined ? 0 : xOf[id];
      const y = yOf === undefined ? 0 : yOf[id];
      const rotation = rotationOf === undefined ? 0 : rotationOf[id];
      if (!isWithin(x, MAX_POSITION) || !isWithin(y, MAX_POSITION) || !isWithin(rotation, MAX_FACTOR)) continue;
      const scaleX = scaleXOf === undefined ? 1 : scaleXOf[id];
      const scaleY = scaleYOf === undefined ? 1 : scaleYOf[id];
      if (!isWithin(scaleX, MAX_FACTOR) || !isWithin(scaleY, MAX_FACTOR)) continue;
      if (Math.abs(scaleX) < MIN_SCALE || Math.abs(scaleY) < MIN_SCALE) continue;
      const originX = originXOf === undefined ? mask.originX : originXOf[id];
      const originY = originYOf === undefined ? mask.originY : originYOf[id];
      if (!isWithin(originX, MAX_FACTOR) || !isWithin(originY, MAX_FACTOR)) continue;
      const flipX = flipXOf === undefined ? 0 : flipXOf[id];
      const flipY = flipYOf === undefined ? 0 : flipYOf[id];
      if (!isFlag(flipX) || !isFlag(flipY)) continue;
      met[slot] = 1;
      count++;

      // As in applyPose.
      angle.rotation = isInDegrees ? toRadians(rotation) : rotation;
      const { cos, sin } = turn.set(angle);
      const pivotX = (flipX ? 1 - originX : originX) * mask.width;
      const pivotY = (flipY ? 1 - originY : originY) * mask.height;
      const a = 0 + cos * (flipX ? -scaleX : scaleX);
      const b = 0 + sin * (flipX ? -scaleX : scaleX);
      const c = 0 - sin * (flipY ? -scaleY : scaleY);
      const d = 0 + cos * (flipY ? -scaleY : scaleY);
      const e = x - (a * pivotX + c * pivotY);
      const f = y - (b * pivotX + d * pivotY);

      const at = slot << 3;
      const isInPlace = rows[at + 6] === x && rows[at + 7] === y && rows[at + 4] === e && rows[at + 5] === f;
      if (isInPlace && rows[at] === a && rows[at + 1] === b && rows[at + 2] === c && rows[at + 3] === d) continue;
      if (marks[id] === 0) {
        starts[2 * slot] = rows[at + 6];
        starts[2 * slot + 1] = rows[at + 7];
      }
      rows[at] = a;
      rows[at + 1] = b;
      rows[at + 2] = c;
      rows[at + 3] = d;
      rows[at + 4] = e;
      rows[at + 5] = f;
      rows[at + 6] = x;
      rows[at + 7] = y;
      items[moved.count++] = slot;
    }
    return count;
  }
}
