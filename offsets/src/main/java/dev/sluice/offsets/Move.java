package dev.sluice.offsets;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A reset or an import that has been worked out, and can be shown before it is made. */
public final class Move {
  private final Snapshot snapshot;
  private final @Nullable CommitRecord before;
  private final CommitRecord after;

  /** The commit that was imported, or that the position names. */
  private final @Nullable Commit named;

  Move(
      Snapshot snapshot,
      @Nullable CommitRecord before,
      CommitRecord after,
      @Nullable Commit named) {
    this.named = named;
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

  /** The version of the state that the job has; empty if it has none. */
  public String stateBefore() {
    return before == null ? "" : before.commit().state();
  }

  public String stateAfter() {
    return after.commit().state();
  }

  Move withState(String version) {
    return new Move(snapshot, before, after.withState(version), named);
  }

  Optional<Commit> named() {
    return Optional.ofNullable(named);
  }

  @Nullable CommitRecord before() {
    return before;
  }

  CommitRecord after() {
    return after;
  }
}
