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

function indexOf(boxes: Float64Array): Flatbush {
  const index = new Flatbush(boxes.length / 4);
  for (let at = 0; at < boxes.length; at += 4) index.add(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
  return index;
}

const search = { self: 0, pairs: 0 };

/** Counts in the filter, so that flatbush stores no result. */
function tally(other: number): boolean {
  if (other > search.self) search.pairs++;
  return false;
}

function searchAll(index: Flatbush, boxes: Float64Array): void {
  for (let at = 0; at < boxes.length; at += 4) {
    search.self = at >> 2;
    index.search(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3], tally);
  }
}

/** Builds the index and searches it for each box. */
export function flatbushPairs(boxes: Float64Array): number {
  const index = indexOf(boxes);
  index.finish();
  search.pairs = 0;
  searchAll(index, boxes);
  return search.pairs;
}
