package dev.sluice.offsets;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/** How far a job is behind in one partition. */
public final class PartitionLag {
  private final Snapshot snapshot;
  private final Partition partition;
  private final Offsets stored;
  private final OptionalLong waitingSince;

  PartitionLag(Snapshot snapshot, Partition partition, Offsets stored) {
    this.snapshot = snapshot;
    this.partition = partition;
    this.stored = stored;
    this.waitingSince =
        stored.has(partition) && snapshot.holds(partition, stored.at(partition))
            ? snapshot
                .log(partition.topic())
                .firstTimeIn(partition, stored.at(partition), snapshot.end().at(partition))
            : OptionalLong.empty();
  }

  public String topic() {
    return snapshot.label(partition.topic());
  }

  public int partition() {
    return partition.number();
  }

  public Optional<Long> offset() {
    return stored.has(partition) ? Optional.of(stored.at(partition)) : Optional.empty();
  }

  public long begin() {
    return snapshot.begin().at(partition);
  }

  public long end() {
    return snapshot.end().at(partition);
  }

  /** Whether the stored offset is outside the log, or belongs to a deleted topic. */
  public boolean isLost() {
    return offset()
        .map(offset -> !snapshot.holds(partition, offset))
        .orElseGet(() -> snapshot.predecessor(partition.topic(), stored).isPresent());
  }

  /** Counted in offsets, so markers and compacted records are among them. */
  public Optional<Long> records() {
    return offset().filter(offset -> !isLost()).map(offset -> end() - offset);
  }

  /** The age of the first unread record; zero when there is none. */
  public Optional<Duration> age(Instant now) {
    long millis = now.toEpochMilli() - waitingSince.orElse(now.toEpochMilli());
    return records().map(records -> Duration.ofMillis(Math.max(0, millis)));
  }
}
