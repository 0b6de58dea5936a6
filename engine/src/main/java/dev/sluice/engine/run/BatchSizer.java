package dev.sluice.engine.run;

import java.time.Duration;
import java.util.OptionalLong;

/**
 * How many offsets the next batch may cover. Sinks fold repeated keys, so large batches are fast;
 * but the first is modest so that the first commit comes soon, and none should take long to redo.
 */
final class BatchSizer {
  private static final long FIRST_PER_CORE = 25_000;
  private static final long MOST_PER_CORE = 1_000_000;
  private static final long LEAST = 100;
  private static final int GROWTH = 8;
  private static final Duration LONGEST = Duration.ofSeconds(15);

  /**
   * Until the JIT compiler has been at work, a batch says little about how fast the next will be.
   */
  private static final int COLD_BATCHES = 2;

  private static final int COLD_SLOWDOWN = 4;

  private final OptionalLong fixed;
  private int observed;
  private long limit;

  BatchSizer(OptionalLong maxRecords, int cores) {
    this.fixed = maxRecords;
    this.limit = FIRST_PER_CORE * cores;
  }

  long limit() {
    return fixed.orElse(limit);
  }

  /** Learns from a batch that covered {@code offsets} and read {@code bytes}. */
  void observe(long offsets, long bytes, Duration took, int cores, long heapPerCore) {
    // A small batch is mostly overhead, and says nothing about the rate of a large one.
    if (offsets < limit / 2 && took.compareTo(LONGEST) <= 0) {
      return;
    }
    int slowdown = observed++ < COLD_BATCHES && took.compareTo(LONGEST) <= 0 ? COLD_SLOWDOWN : 1;
    double byTime = (double) offsets * slowdown * LONGEST.toMillis() / Math.max(1, took.toMillis());
    double byMemory = (double) offsets * cores * heapPerCore / 2 / Math.max(1, bytes);
    long byCores = Math.min(limit * GROWTH, MOST_PER_CORE * cores);
    // One slow batch, such as one that waited for a region to move, must not undo all growth.
    double wanted = Math.min(Math.max(byTime, (double) limit / GROWTH), byMemory);
    limit = Math.max(LEAST, Math.min(byCores, (long) wanted));
  }
}
