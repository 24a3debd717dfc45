// Who is told when a mask is edited. A mask may outlive any number of spaces, so it holds them weakly.

/** Where a watcher collects the masks that were edited. */
export type Inbox<T> = WeakRef<Set<T>>;

export class Watchers<T> {
  private readonly inboxes = new Set<Inbox<T>>();
  private pruneAt = 16;
  /** Every inbox has the mask already, so a run of edits tells them once. */
  private areTold = false;

  add(inbox: Inbox<T>): void {
    const { inboxes } = this;
    this.areTold = false;
    if (inboxes.add(inbox).size < this.pruneAt) return;
    for (const other of inboxes) if (other.deref() === undefined) inboxes.delete(other);
    this.pruneAt = 2 * inboxes.size + 16;
  }

  remove(inbox: Inbox<T>): void {
    this.inboxes.delete(inbox);
  }

  tell(mask: T): void {
    if (this.areTold) return;
    this.areTold = true;
    for (const inbox of this.inboxes) inbox.deref()?.add(mask);
  }

  /** To be called by whoever takes the mask out of its inbox. */
  rearm(): void {
    this.areTold = false;
  }
}
