package dev.sluice.offsets;

import org.jspecify.annotations.Nullable;

/** A reset or an import that has been worked out, and can be shown before it is made. */
public final class Move {
  private final Snapshot snapshot;
  private final @Nullable CommitRecord before;
  private final CommitRecord after;

  Move(Snapshot snapshot, @Nullable CommitRecord before, CommitRecord after) {
    this.snapshot = snapshot;
    this.before = before;
    this.after = after;
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public Offsets from() {
    return before == null ? Offsets.NONE : snapshot.recognize(before.offsets());
  }

  public Offsets to() {
    return after.offsets();
  }

  @Nullable CommitRecord before() {
    return before;
  }

  CommitRecord after() {
    return after;
  }
}
