import type { MaskStore, Store } from "../sheet/store";

/**
 * Arrays indexed by id. A column left out has its default for every id; sheet and frame default to 0.
 * `parent` holds the parent's id, or a negative number for none. A part's pose is relative to its parent's.
 */
export type Columns = Partial<
  Record<
    | "x"
    | "y"
    | "rotation"
    | "scaleX"
    | "scaleY"
    | "originX"
    | "originY"
    | "flipX"
    | "flipY"
    | "sheet"
    | "frame"
    | "layer"
    | "collidesWith"
    | "continuous"
    | "sensor"
    | "parent",
    ArrayLike<number | boolean>
  >
>;

/** Where a space reads its colliders from. */
export interface ColumnSource {
  masks: MaskStore;
  columns: Columns;
  /** The unit of the rotation column. Default "radians". */
  angleUnit?: "radians" | "degrees";
}

export type CheckedSource = ColumnSource & { masks: Store };
