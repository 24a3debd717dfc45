import type { MaskStore, Store } from "../sheet/store";

/** Arrays indexed by id. A column left out has its default for every id; sheet and frame default to 0. */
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
    | "sensor",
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
