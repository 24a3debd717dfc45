// The slow, obvious answers. Every solid pixel becomes a polygon, and every pair of polygons is
// looked at. Nothing here shares code with the product, beyond reading a mask as text.
import { maskToText } from "hitmask/core";

export const dot = (p, q) => p[0] * q[0] + p[1] * q[1];
export const minus = (p, q) => [p[0] - q[0], p[1] - q[1]];
export const cross = (p, q) => p[0] * q[1] - p[1] * q[0];
const edgesOf = (polygon) => polygon.map((p, i) => [p, polygon[(i + 1) % polygon.length]]);

/** The solid pixels as quadrilaterals, measured from `base` so that a far scene loses no digits. */
export function squaresOf({ mask, matrix: { a, b, c, d, e, f } }, base = { e: 0, f: 0 }) {
  const corner = (x, y) => [a * x + c * y + (e - base.e), b * x + d * y + (f - base.f)];
  const squares = [];
  for (const [y, row] of maskToText(mask).split("\n").entries()) {
    for (let x = 0; x < row.length; x++) {
      if (row[x] === "#") squares.push([corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)]);
    }
  }
  return squares;
}

/** The least world width of a pixel of any of these. */
export function unitOf(...placed) {
  const widthOf = ({ matrix: { a, b, c, d } }) =>
    Math.abs(a * d - b * c) / Math.max(Math.hypot(a, b), Math.hypot(c, d));
  return Math.min(...placed.map(widthOf));
}

/** Unit normals of the pixels' edges. */
export function axesOf(...placed) {
  const normal = (x, y) => [-y / Math.hypot(x, y), x / Math.hypot(x, y)];
  return placed.flatMap(({ matrix: { a, b, c, d } }) => [normal(a, b), normal(c, d)]);
}

/** For each pixel, its interval on each axis. */
function shadowsOf(placed, axes, base) {
  const shadow = (values) => [Math.min(...values), Math.max(...values)];
  return squaresOf(placed, base).map((square) => axes.map((axis) => shadow(square.map((p) => dot(p, axis)))));
}

function forEachShadowPair(a, b, visit) {
  const axes = axesOf(a, b);
  const shadowsB = shadowsOf(b, axes, a.matrix);
  for (const p of shadowsOf(a, axes, a.matrix)) for (const q of shadowsB) visit(p, q, axes);
}

/** The greatest thickness of an overlap of two pixels, in units of `unitOf`. Below 0 when all are apart. */
export function thickness(a, b) {
  let greatest = -Infinity;
  forEachShadowPair(a, b, (p, q) => {
    let least = Infinity;
    for (let k = 0; k < 4; k++) least = Math.min(least, p[k][1] - q[k][0], q[k][1] - p[k][0]);
    greatest = Math.max(greatest, least);
  });
  return greatest / unitOf(a, b);
}

/** true or false where the tolerance leaves no choice, and undefined where it does. */
export function mustOverlap(a, b) {
  const value = thickness(a, b);
  return value > 1 / 256 ? true : value < 1 / 4096 ? false : undefined;
}

/** The first fraction of a's motion at which two pixels overlap by more than `depth` units, or null. */
export function firstMeeting(a, motion, b, depth) {
  const margin = depth * unitOf(a, b);
  let first = null;
  forEachShadowPair(a, b, (p, q, axes) => {
    let [enter, exit] = [0, 1];
    for (let k = 0; k < 4; k++) {
      const speed = dot(axes[k], [motion.dx, motion.dy]);
      const [low, high] = [q[k][0] - p[k][1] + margin, q[k][1] - p[k][0] - margin];
      if (speed === 0 && !(low < 0 && high > 0)) return;
      if (speed === 0) continue;
      enter = Math.max(enter, Math.min(low / speed, high / speed));
      exit = Math.min(exit, Math.max(low / speed, high / speed));
    }
    if (enter < exit && (first === null || enter < first)) first = enter;
  });
  return first;
}

function clip(polygon, square) {
  const winding = Math.sign(cross(minus(square[1], square[0]), minus(square[3], square[0])));
  return edgesOf(square).reduce((kept, [from, to]) => {
    const side = (p) => winding * cross(minus(to, from), minus(p, from));
    return edgesOf(kept).flatMap(([p, q]) => {
      const t = side(p) / (side(p) - side(q));
      const crossing = side(p) * side(q) < 0 ? [[p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1])]] : [];
      return side(p) >= 0 ? [p, ...crossing] : crossing;
    });
  }, polygon);
}

/** The shared area and its centroid. */
export function sharedArea(a, b) {
  let [area, x, y] = [0, 0, 0];
  const squaresB = squaresOf(b, a.matrix);
  const [reachX, reachY] = ["ac", "bd"].map(([p, q]) =>
    [a, b].reduce((sum, { matrix }) => sum + Math.abs(matrix[p]) + Math.abs(matrix[q]), 0),
  );
  for (const p of squaresOf(a, a.matrix)) {
    for (const q of squaresB) {
      if (Math.abs(p[0][0] - q[0][0]) > reachX || Math.abs(p[0][1] - q[0][1]) > reachY) continue;
      const shared = clip(p, q);
      for (let i = 2; i < shared.length; i++) {
        const [u, v, w] = [shared[0], shared[i - 1], shared[i]];
        const part = Math.abs(cross(minus(v, u), minus(w, u))) / 2;
        area += part;
        x += (part * (u[0] + v[0] + w[0])) / 3;
        y += (part * (u[1] + v[1] + w[1])) / 3;
      }
    }
  }
  return { area, x: x / area + a.matrix.e, y: y / area + a.matrix.f };
}

export function pointToSquare(point, square) {
  const toEdge = ([from, to]) => {
    const along = minus(to, from);
    const t = Math.min(Math.max(dot(minus(point, from), along) / dot(along, along), 0), 1);
    return Math.hypot(from[0] + t * along[0] - point[0], from[1] + t * along[1] - point[1]);
  };
  return Math.min(...edgesOf(square).map(toEdge));
}

export function gapBetween(a, b) {
  if (thickness(a, b) >= 0) return 0;
  let least = Infinity;
  const squaresB = squaresOf(b, a.matrix);
  for (const p of squaresOf(a, a.matrix)) {
    for (const q of squaresB) {
      least = Math.min(least, ...p.map((v) => pointToSquare(v, q)), ...q.map((v) => pointToSquare(v, p)));
    }
  }
  return least;
}

/** The first fraction at which a ray is inside a pixel that was shrunk by `inset` world units, or null. */
export function firstRayPoint({ x, y, dx, dy }, target, inset) {
  const axes = axesOf(target);
  let first = null;
  for (const shadow of shadowsOf(target, axes, { e: x, f: y })) {
    const times = axes.map((axis, k) =>
      [shadow[k][0] + inset, shadow[k][1] - inset].map((v) => v / dot(axis, [dx, dy])),
    );
    const enter = Math.max(0, ...times.map((pair) => Math.min(...pair)));
    const exit = Math.min(1, ...times.map((pair) => Math.max(...pair)));
    if (enter <= exit && (first === null || enter < first)) first = enter;
  }
  return first;
}
