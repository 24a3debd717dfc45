// A convex polygon that is cut down by upright lines. It starts as a parallelogram, and four cuts add
// at most four corners.

export class Polygon {
  /** x and y of each corner, with the first repeated at the end. */
  corners = new Float64Array(32);
  count = 0;
  /** The rectangle to cut it to: minX, minY, maxX, maxY. */
  readonly window = new Float64Array(4);
  private spare = new Float64Array(32);

  /** Keeps what lies inside one side of the window. */
  cut(side: number): void {
    const { corners, spare, count } = this;
    const axis = side & 1;
    const line = this.window[side];
    const inward = side < 2 ? 1 : -1;
    let at = 0;
    for (let i = 0; i < 2 * count; i += 2) {
      const from = (corners[i + axis] - line) * inward;
      const to = (corners[i + 2 + axis] - line) * inward;
      if (from >= 0) {
        spare[at++] = corners[i];
        spare[at++] = corners[i + 1];
      }
      if (from * to < 0) {
        const across = i + 1 - axis;
        spare[at + axis] = line;
        spare[at + 1 - axis] = corners[across] + ((corners[across + 2] - corners[across]) * from) / (from - to);
        at += 2;
      }
    }
    spare[at] = spare[0];
    spare[at + 1] = spare[1];
    this.count = at >> 1;
    this.corners = spare;
    this.spare = corners;
  }
}
