package dev.sluice.offsets;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The store of a replay, which must leave no trace. */
final class MemoryStore implements OffsetStore {
  private CommitRecord record;

  MemoryStore(CommitRecord start) {
    this.record = start;
  }

  @Override
  public Optional<CommitRecord> read() {
    return Optional.of(record);
  }

  @Override
  public boolean replace(@Nullable CommitRecord expected, CommitRecord next) {
    record = next;
    return true;
  }

  @Override
  public List<Commit> history() {
    return Collections.singletonList(record.commit());
  }

  @Override
  public String toString() {
    return "this replay's memory";
  }
}
