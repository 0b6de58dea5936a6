package dev.sluice.offsets;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where one job's offsets are kept. Its {@code toString} says where that is. */
public interface OffsetStore extends AutoCloseable {
  /** The present record, if the job has one. */
  Optional<CommitRecord> read();

  /**
   * Stores {@code next}, whose lease follows that of {@code expected}, and adds its commit to the
   * history if that is new. An exception leaves it open whether the record was stored.
   *
   * @param expected the record last read or written, or null if there was none
   * @return false if someone else has written since
   */
  boolean replace(@Nullable CommitRecord expected, CommitRecord next);

  /** The commits that are kept, oldest first. The present one is always among them. */
  List<Commit> history();

  /** What the job's consumer group holds, if that is not the store itself and may be read. */
  default Optional<CommitRecord> besideInGroup() {
    return Optional.empty();
  }

  @Override
  default void close() {}
}
