// Reads a sprite of any engine as a placed mask:
//
//   mask pixels ─cut→ frame ─anchor, flip→ sprite ─transform→ parent ─ … → root

import { type Mask, type MaskOptions, type Matrix, type Placed, placeWithMatrix } from "hitmask/core";
import { Cutter, type Shape, shapeOfMask } from "./cut";
import type { Engine } from "./engine";
import { identity, inverseOf, multiply, setMatrix } from "./matrix";

export class SpriteReader<S extends N, N> {
  private readonly cutter: Cutter;
  private readonly toRoot = identity();
  private readonly link = identity();
  private readonly pivot = { x: 0, y: 0 };

  constructor(
    private readonly engine: Engine<S, N>,
    options: MaskOptions = {},
    /** The container in whose units places are given. Without it, they are global. */
    private readonly root?: N,
  ) {
    if (root !== undefined && !engine.isContainer(Object(root))) throw new TypeError("root must be a Container.");
    this.cutter = new Cutter(options);
  }

  maskOf(sprite: S): Mask {
    this.check(sprite);
    return this.shapeOf(sprite, null).mask;
  }

  /** Places `mask`, or without one the frame that the sprite shows. */
  place(sprite: S, mask: Mask | null, out?: Placed): Placed {
    const { engine, toRoot, link, pivot } = this;
    this.check(sprite);
    const shape = this.shapeOf(sprite, mask);
    this.readChain(sprite, toRoot);
    engine.readPivot(sprite, pivot);
    const x = toRoot.a * pivot.x + toRoot.c * pivot.y + toRoot.e;
    const y = toRoot.b * pivot.x + toRoot.d * pivot.y + toRoot.f;
    if (!Number.isFinite(x + y)) {
      throw new RangeError(
        `A sprite is at (${x}, ${y}). Its position, turn and scale, and its parents', must be numbers.`,
      );
    }
    engine.readAnchor(sprite, shape, link);
    multiply(toRoot, multiply(link, shape.toFrame, link), link);
    // Sweeps follow a placement's origin. That must be the sprite's own, or a flip or a new frame would count as travel.
    const placed: Placed & { x: number; y: number } = placeWithMatrix(shape.mask, link, out);
    placed.x = x;
    placed.y = y;
    return placed;
  }

  /** The matrix from the root's units to those of the sprite's x and y. */
  intoParentOf(sprite: S): Matrix {
    const inverse = inverseOf(this.readChain(this.engine.parentOf(sprite), this.toRoot));
    if (!inverse) throw new RangeError("The sprite cannot move while one of its containers has a scale of 0.");
    return inverse;
  }

  private check(sprite: S): void {
    const { engine } = this;
    const isObject = typeof sprite === "object" && sprite !== null;
    if (!isObject || !engine.isSprite(sprite)) {
      const shown = isObject ? `an object (${sprite.constructor?.name})` : String(sprite);
      throw new TypeError(`sprite is ${shown}, but must be ${engine.spriteKinds}.`);
    }
    if (engine.isDestroyed(sprite)) throw new Error("The sprite has been destroyed, so it has no shape or place.");
  }

  private shapeOf(sprite: S, mask: Mask | null): Shape {
    const { engine } = this;
    if (mask) return shapeOfMask(mask, engine.resolutionOf(sprite));
    const frame = engine.frameOf(sprite);
    return this.cutter.shapeOf(engine.frameKey(sprite), frame);
  }

  /** Writes the matrix from a node's units to the root's. The engines' own world matrices wait for the next render. */
  private readChain(node: N | null | undefined, out: Matrix): Matrix {
    const { root } = this;
    if (this.climb(node, root, out) || !root) return out;
    // The node is outside the root, so the way leads up to the top and down again.
    const rootToTop = identity();
    this.climb(root, undefined, rootToTop);
    const down = inverseOf(rootToTop);
    if (!down) throw new RangeError("A sprite outside the root has no place while the root has a scale of 0.");
    return multiply(down, out, out);
  }

  /** Multiplies the transforms from `node` upwards, and says whether that ended at `stop`. */
  private climb(node: N | null | undefined, stop: N | undefined, out: Matrix): boolean {
    const { engine, link } = this;
    setMatrix(out, 1, 0, 0, 1, 0, 0);
    for (let at = node; at; at = engine.parentOf(at)) {
      if (at === stop) return true;
      engine.readTransform(at, link);
      multiply(link, out, out);
    }
    return false;
  }
}
