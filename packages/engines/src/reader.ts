// Reads a sprite of any engine as a placed mask:
//
//   mask pixels ─cut→ frame ─anchor, flip→ sprite ─transform→ parent ─ … → root

import { type Mask, type MaskOptions, type Matrix, type Placed, placeWithMatrix } from "hitmask/core";
import { Cutter, rectangleOf, shapeOfMask } from "./cut";
import type { Engine, Kind, Shape, Size } from "./engine";
import { determinantOf, identity, inverseOf, multiply, setMatrix } from "./matrix";

export class SpriteReader<N extends object> {
  readonly cutter: Cutter;
  /** Whether containers mirror the node that was last placed. */
  isMirroredAbove = false;
  private readonly toRoot = identity();
  private readonly link = identity();
  private readonly pivot = { x: 0, y: 0 };

  constructor(
    private readonly engine: Engine<N>,
    options: MaskOptions = {},
    /** The container in whose units places are given. Without it, they are global. */
    private readonly root?: N,
  ) {
    const kind = root === undefined ? "container" : engine.kindOf(Object(root));
    if (kind === null || kind === "group") throw new TypeError("root must be a Container.");
    this.cutter = new Cutter(options);
  }

  /** The shape of a sprite or a rectangle that the game names. */
  checkedShapeOf(node: N): Shape {
    const { engine } = this;
    const kind = engine.kindOf(Object(node));
    if (kind !== "sprite" && kind !== "rectangle") throw refusalOf(node, engine.spriteKinds);
    this.checkAlive(node);
    return this.shapeOf(node, kind, null);
  }

  checkAlive(node: N): void {
    if (this.engine.isDestroyed(node)) throw new Error("The sprite has been destroyed, so it has no shape or place.");
  }

  /** Of `mask`, or without one of what a sprite or a rectangle shows. */
  shapeOf(node: N, kind: Kind, mask: Mask | null): Shape {
    const { engine } = this;
    if (mask) return shapeOfMask(mask, kind === "sprite" ? engine.resolutionOf(node) : 1);
    if (kind === "rectangle") return rectangleOf(node as Size);
    const frame = engine.frameOf(node);
    return this.cutter.shapeOf(engine.frameKey(node), frame);
  }

  /** Without `isAhead`, it is placed where it was before its physics moved it in this frame. */
  place(node: N, shape: Shape, out?: Placed, isAhead = true): Placed {
    const { engine, toRoot, link, pivot } = this;
    this.readChain(node, toRoot, isAhead);
    engine.readPivot(node, pivot);
    const x = toRoot.a * pivot.x + toRoot.c * pivot.y + toRoot.e;
    const y = toRoot.b * pivot.x + toRoot.d * pivot.y + toRoot.f;
    if (!Number.isFinite(x + y)) {
      throw new RangeError(
        `A sprite is at (${x}, ${y}). Its position, turn and scale, and its parents', must be numbers.`,
      );
    }
    if (!engine.readAnchor(node, shape, link)) readOrigin(shape, link);
    multiply(toRoot, multiply(link, shape.toFrame, link), link);
    // Sweeps follow a placement's origin. That must be the sprite's own, or a flip or a new frame would count as travel.
    const placed: Placed & { x: number; y: number } = placeWithMatrix(shape.mask, link, out);
    placed.x = x;
    placed.y = y;
    return placed;
  }

  /** The matrix from the units of the node's x and y to the root's. The record is reused. */
  fromParentOf(node: N): Matrix {
    return this.readChain(this.engine.parentOf(node), this.toRoot, true);
  }

  /** Writes the matrix from a node's units to the root's. The engines' own world matrices wait for the next render. */
  private readChain(node: N | null | undefined, out: Matrix, isAhead: boolean): Matrix {
    const { root } = this;
    this.isMirroredAbove = false;
    if (this.climb(node, root, out, isAhead) || !root) return out;
    // The node is outside the root, so the way leads up to the top and down again.
    const rootToTop = identity();
    this.climb(root, undefined, rootToTop, isAhead);
    const down = inverseOf(rootToTop);
    if (!down) throw new RangeError("A sprite outside the root has no place while the root has a scale of 0.");
    return multiply(down, out, out);
  }

  /** Multiplies the transforms from `node` upwards, and says whether that ended at `stop`. */
  private climb(node: N | null | undefined, stop: N | undefined, out: Matrix, isAhead: boolean): boolean {
    const { engine, link } = this;
    setMatrix(out, 1, 0, 0, 1, 0, 0);
    for (let at = node; at; at = engine.parentOf(at)) {
      if (at === stop) return true;
      engine.readTransform(at, link, isAhead);
      if (at !== node && determinantOf(link) < 0) this.isMirroredAbove = !this.isMirroredAbove;
      multiply(link, out, out);
    }
    return false;
  }
}

export function refusalOf(value: unknown, kinds: string): TypeError {
  const shown = typeof value === "object" && value !== null ? `an object (${value.constructor?.name})` : String(value);
  return new TypeError(`sprite is ${shown}, but must be ${kinds}.`);
}

/** On a node that has no anchor, a mask lies by its own origin. */
function readOrigin({ mask, toFrame: { a, d, e, f } }: Shape, out: Matrix): void {
  setMatrix(out, 1, 0, 0, 1, -a * mask.originX * mask.width - e, -d * mask.originY * mask.height - f);
}
