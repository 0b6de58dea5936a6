package dev.sluice.offsets;

import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;

/**
 * Cuts a batch from a backlog so that all partitions advance together in record time: it bisects
 * for the time by which the batch is full. Where times cannot tell (equal, missing or in the
 * future), each partition gives in proportion to what it has.
 */
public final class Cutter {
  private static final int MAX_PROBES = 32;

  private final Snapshot logs;
  private final Offsets from;
  private final Offsets end;
  private final long limit;

  // The batch ends between these two cuts, and between their times.
  private Offsets low;
  private Offsets high;
  private long lowTime;
  private long highTime;

  private Cutter(Snapshot logs, Offsets from, Offsets end, long limit, long now) {
    this.logs = logs;
    this.from = from;
    this.end = end;
    this.limit = limit;
    this.low = from;
    this.high = end;
    this.highTime = now;
  }

  /** Where a batch of at most {@code limit} offsets ends, in the partitions that it reads. */
  public static Offsets cut(Snapshot logs, Offsets from, Offsets end, long limit) {
    Offsets ahead = end.past(from);
    if (from.distanceTo(ahead) <= limit) {
      return ahead;
    }
    Cutter cutter =
        new Cutter(logs, from.only(ahead::has), ahead, limit, System.currentTimeMillis());
    if (ahead.partitions().size() > 1) {
      cutter.narrow();
    }
    return cutter.fill().past(from);
  }

  private void narrow() {
    probe(0);
    for (int probes = 1; probes < MAX_PROBES && isWide(); probes++) {
      probe(lowTime + (highTime - lowTime) / 2);
    }
  }

  private boolean isWide() {
    return highTime - lowTime > 1 && low.distanceTo(high) > Math.max(1, limit / 4);
  }

  private void probe(long time) {
    Map<Partition, OffsetAndTimestamp> found = logs.firstAt(time, end);
    Offsets cut =
        end.map(partition -> {
          OffsetAndTimestamp first = found.get(partition);
          long offset = first == null ? Long.MAX_VALUE : first.offset();
          return Math.max(low.at(partition), Math.min(offset, high.at(partition)));
        });
    if (from.distanceTo(cut) > limit) {
      high = cut;
      highTime = time;
    } else {
      low = cut;
      // No record lies between the time asked for and the earliest one found.
      lowTime = found.values().stream().mapToLong(OffsetAndTimestamp::timestamp).min().orElse(time);
    }
  }

  /** Shares the room that the low cut leaves among the partitions, up to the high cut. */
  private Offsets fill() {
    long[] room = {limit - from.distanceTo(low)};
    long[] offered = {low.distanceTo(high)};
    return low.map(partition -> {
      long offer = high.at(partition) - low.at(partition);
      long share = offer == 0 ? 0 : Math.round((double) room[0] * offer / offered[0]);
      room[0] -= share;
      offered[0] -= offer;
      return low.at(partition) + share;
    });
  }
}
