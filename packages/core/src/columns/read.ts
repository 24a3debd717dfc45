// Reads colliders out of a game's own arrays, a batch at a time.
//
// Each column is read at a code site of its own. An engine specialises a site for the kind of array that it
// sees there, and one helper for all of them would see many kinds and run ten times slower. The loops call
// nothing that an engine cannot inline, so each array is checked once, and not once for each id.

import { isWithin } from "../check";
import { REJECTED, type RowBatch } from "../colliders/batch";
import { areBits } from "../colliders/filter-data";
import { CONTINUOUS, SENSOR } from "../layout";
import { INDEX_BITS, MAX_FACTOR, MAX_POSITION } from "../limits";
import {
  FLIP_X,
  FLIP_Y,
  ORIGIN_X,
  ORIGIN_Y,
  POSE_SIZE,
  ROTATION,
  SCALE_X,
  SCALE_Y,
  X,
  Y,
} from "../transform/pose-batch";
import { toRadians } from "../transform/turn";
import { readParents } from "./parents";
import { isFlag } from "./rules";
import type { CheckedSource } from "./types";

/**
 * Fills in the rows of a batch that has its ids. A row with a bad cell gets the id REJECTED.
 * A batch that `continues` a reading keeps the parents that earlier ones have met.
 */
export function readRows(source: CheckedSource, batch: RowBatch, continues = false): void {
  readKinds(source, batch);
  readPoses(source, batch);
  batch.place();
  batch.hasParents = source.columns.parent !== undefined;
  if (continues) batch.parentCache.firstOfBatch = batch.parentCache.count;
  else batch.parentCache.clear();
  if (batch.hasParents) readParents(source, batch);
}

function readKinds({ columns, masks: { sheets } }: CheckedSource, batch: RowBatch): void {
  const { sheet: sheetOf, frame: frameOf, layer: layerOf, collidesWith: collidesWithOf } = columns;
  const { continuous: continuousOf, sensor: sensorOf } = columns;
  const { count, ids, masks, layers, collidesWith: collidesWiths, flags } = batch;
  for (let i = 0; i < count; i++) {
    const id = ids[i] & INDEX_BITS;
    const sheet = sheetOf === undefined ? 0 : sheetOf[id];
    const frame = frameOf === undefined ? 0 : frameOf[id];
    const layer = layerOf === undefined ? 1 : layerOf[id];
    const collidesWith = collidesWithOf === undefined ? -1 : collidesWithOf[id];
    const continuous = continuousOf === undefined ? 0 : continuousOf[id];
    const sensor = sensorOf === undefined ? 0 : sensorOf[id];
    const mask = typeof sheet === "number" && typeof frame === "number" ? sheets[sheet]?.[frame] : undefined;
    if (mask === undefined || !areBits(layer) || !areBits(collidesWith) || !isFlag(continuous) || !isFlag(sensor)) {
      ids[i] = REJECTED;
      continue;
    }
    masks[i] = mask;
    layers[i] = layer;
    collidesWiths[i] = collidesWith;
    flags[i] = (continuous ? CONTINUOUS : 0) | (sensor ? SENSOR : 0);
  }
}

function readPoses({ columns, angleUnit }: CheckedSource, { count, ids, masks, poses }: RowBatch): void {
  const { x: xOf, y: yOf, rotation: rotationOf, scaleX: scaleXOf, scaleY: scaleYOf } = columns;
  const { originX: originXOf, originY: originYOf, flipX: flipXOf, flipY: flipYOf } = columns;
  const isInDegrees = angleUnit === "degrees";
  for (let i = 0, end = count & 0xffff; i < end; i++) {
    if (ids[i] === REJECTED) continue;
    const id = ids[i] & INDEX_BITS;
    ids[i] = REJECTED;
    const x = xOf === undefined ? 0 : xOf[id];
    const y = yOf === undefined ? 0 : yOf[id];
    const rotation = rotationOf === undefined ? 0 : rotationOf[id];
    if (!isWithin(x, MAX_POSITION) || !isWithin(y, MAX_POSITION) || !isWithin(rotation, MAX_FACTOR)) continue;
    const scaleX = scaleXOf === undefined ? 1 : scaleXOf[id];
    const scaleY = scaleYOf === undefined ? 1 : scaleYOf[id];
    if (!isWithin(scaleX, MAX_FACTOR) || !isWithin(scaleY, MAX_FACTOR)) continue;
    const originX = originXOf === undefined ? masks[i].originX : originXOf[id];
    const originY = originYOf === undefined ? masks[i].originY : originYOf[id];
    if (!isWithin(originX, MAX_FACTOR) || !isWithin(originY, MAX_FACTOR)) continue;
    const flipX = flipXOf === undefined ? 0 : flipXOf[id];
    const flipY = flipYOf === undefined ? 0 : flipYOf[id];
    if (!isFlag(flipX) || !isFlag(flipY)) continue;

    const pose = POSE_SIZE * i;
    ids[i] = id;
    poses[pose + X] = x;
    poses[pose + Y] = y;
    poses[pose + ROTATION] = isInDegrees ? toRadians(rotation) : rotation;
    poses[pose + SCALE_X] = scaleX;
    poses[pose + SCALE_Y] = scaleY;
    poses[pose + ORIGIN_X] = originX;
    poses[pose + ORIGIN_Y] = originY;
    poses[pose + FLIP_X] = flipX ? 1 : 0;
    poses[pose + FLIP_Y] = flipY ? 1 : 0;
  }
}
