// A shape is a function from a point to its distance from the shape's edge, negative inside.
// Shapes combine with min and max, and the same distance later gives the relief that is lit.

export type Shape = (x: number, y: number) => number;
export type Vertex = readonly [x: number, y: number];

export const TURN = 2 * Math.PI;

export function circle(centreX: number, centreY: number, radius: number): Shape {
  return (x, y) => Math.hypot(x - centreX, y - centreY) - radius;
}

export function ellipse(centreX: number, centreY: number, radiusX: number, radiusY: number): Shape {
  const least = Math.min(radiusX, radiusY);
  return (x, y) => (Math.hypot((x - centreX) / radiusX, (y - centreY) / radiusY) - 1) * least;
}

export function box(centreX: number, centreY: number, width: number, height: number, rounding = 0): Shape {
  return (x, y) => {
    const beyondX = Math.abs(x - centreX) - width / 2 + rounding;
    const beyondY = Math.abs(y - centreY) - height / 2 + rounding;
    return Math.hypot(Math.max(beyondX, 0), Math.max(beyondY, 0)) + Math.min(Math.max(beyondX, beyondY), 0) - rounding;
  };
}

function segment([fromX, fromY]: Vertex, [toX, toY]: Vertex, fromRadius: number, toRadius: number): Shape {
  const dx = toX - fromX;
  const dy = toY - fromY;
  return (x, y) => {
    const projected = ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy);
    const along = Math.min(Math.max(projected, 0), 1);
    return Math.hypot(x - fromX - along * dx, y - fromY - along * dy) - (fromRadius + along * (toRadius - fromRadius));
  };
}

/** A line through the vertices, tapering from one radius to another. */
export function stroke(startRadius: number, endRadius: number, ...vertices: Vertex[]): Shape {
  const radiusAt = (index: number): number => startRadius + ((endRadius - startRadius) * index) / (vertices.length - 1);
  return union(...vertices.slice(1).map((to, i) => segment(vertices[i], to, radiusAt(i), radiusAt(i + 1))));
}

export function polygon(...vertices: Vertex[]): Shape {
  const edge = stroke(0, 0, ...vertices, vertices[0]);
  return (x, y) => {
    let inside = false;
    vertices.forEach(([fromX, fromY], index) => {
      const [toX, toY] = vertices[(index + 1) % vertices.length];
      const straddles = fromY > y !== toY > y;
      if (straddles && x < fromX + ((y - fromY) * (toX - fromX)) / (toY - fromY)) inside = !inside;
    });
    return inside ? -edge(x, y) : edge(x, y);
  };
}

export function ring(radius: number, thickness: number): Shape {
  return (x, y) => Math.abs(Math.hypot(x, y) - radius) - thickness / 2;
}

export function union(...shapes: Shape[]): Shape {
  return (x, y) => shapes.reduce((nearest, shape) => Math.min(nearest, shape(x, y)), Infinity);
}

export function intersect(a: Shape, b: Shape): Shape {
  return (x, y) => Math.max(a(x, y), b(x, y));
}

export function subtract(shape: Shape, ...holes: Shape[]): Shape {
  const hole = union(...holes);
  return (x, y) => Math.max(shape(x, y), -hole(x, y));
}

export function grow(shape: Shape, margin: number): Shape {
  return (x, y) => shape(x, y) - margin;
}

export function shift(shape: Shape, dx: number, dy: number): Shape {
  return (x, y) => shape(x - dx, y - dy);
}

export function rotate(shape: Shape, angle: number): Shape {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return (x, y) => shape(x * cos + y * sin, y * cos - x * sin);
}

/** The right half of a shape, and its reflection on the left. */
export function mirror(shape: Shape): Shape {
  return (x, y) => shape(Math.abs(x), y);
}

/** Copies of a shape, spaced evenly around the centre. */
export function around(count: number, shape: Shape): Shape {
  return union(...Array.from({ length: count }, (_, index) => rotate(shape, (index * TURN) / count)));
}
