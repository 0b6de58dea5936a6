package dev.sluice.offsets;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;

/**
 * The age of the oldest unread record, from the brokers' time indexes. A running job asks again and
 * again, so unlike {@link PartitionLag} this fetches no record.
 */
public final class BacklogAge {
  private static final long LEAST_MS = 100;
  private static final long ONE_PART_IN = 50;

  private BacklogAge() {}

  /** Within two per cent, or a tenth of a second. Zero if no unread record has a time. */
  public static Duration of(Snapshot logs, Offsets position, long now) {
    Map<Partition, OffsetAndTimestamp> first = logs.firstAt(0, logs.end().past(position));
    if (first.isEmpty()) {
      return Duration.ZERO;
    }
    Offsets unread =
        position
            .only(first::containsKey)
            .map(each -> Math.max(position.at(each), offset(first, each)));
    long least = LEAST_MS;
    long most =
        now - first.values().stream().mapToLong(OffsetAndTimestamp::timestamp).min().orElse(now);
    while (most > least + Math.max(LEAST_MS, least / ONE_PART_IN)) {
      long age = (long) Math.sqrt((double) least * (double) most);
      Map<Partition, OffsetAndTimestamp> younger = logs.firstAt(now - age, unread);
      if (unread.partitions().stream().allMatch(each -> offset(younger, each) <= unread.at(each))) {
        most = age;
      } else {
        least = age;
      }
    }
    return Duration.ofMillis(Math.max(0, most));
  }

  private static long offset(Map<Partition, OffsetAndTimestamp> found, Partition partition) {
    OffsetAndTimestamp record = found.get(partition);
    return record == null ? Long.MAX_VALUE : record.offset();
  }
}
