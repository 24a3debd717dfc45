// bitECS tells no observer that a removal is about to strip relations, nor that a relation changed its
// target. Both delete from a set of its own, so the system puts this set in that one's place.

export type Listener<T> = (item: T, owner: number) => void;

export class HeardSet<T> extends Set<T> {
  /** Told before each deletion. */
  readonly listeners = new Set<Listener<T>>();

  private constructor(
    items: Set<T>,
    private readonly owner: number,
  ) {
    super(items);
  }

  /** The set itself if another system listens to it already, and otherwise a copy. */
  static of<T>(set: Set<T>, owner = 0): HeardSet<T> {
    return set instanceof HeardSet ? set : new HeardSet(set, owner);
  }

  override delete(item: T): boolean {
    for (const listener of this.listeners) listener(item, this.owner);
    return super.delete(item);
  }
}
