// The peers that find boxes only. They are handed the boxes ready made, and that work is not timed.

import Flatbush from "flatbush";
import { bounds, type Placed, type SpaceQueries } from "hitmask/core";

/** Fills `boxes` with minX, minY, maxX and maxY of each id, as of the last step. */
export function readBoxes(space: SpaceQueries, ids: ArrayLike<number>, boxes: Float64Array): void {
  const rect = { x: 0, y: 0, width: 0, height: 0 };
  const placed = space.placed(ids[0]) as Placed;
  for (let i = 0; i < ids.length; i++) {
    bounds(space.placed(ids[i], placed) as Placed, rect);
    boxes[4 * i] = rect.x;
    boxes[4 * i + 1] = rect.y;
    boxes[4 * i + 2] = rect.x + rect.width;
    boxes[4 * i + 3] = rect.y + rect.height;
  }
}

/** Builds the index and searches it for each box. The filter counts, so that no result is stored. */
export function flatbushPairs(boxes: Float64Array): number {
  const count = boxes.length / 4;
  const index = new Flatbush(count);
  for (let at = 0; at < boxes.length; at += 4) index.add(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
  index.finish();
  let pairs = 0;
  let self = 0;
  const tally = (other: number): boolean => {
    if (other > self) pairs++;
    return false;
  };
  for (let at = 0; self < count; self++, at += 4)
    index.search(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3], tally);
  return pairs;
}
