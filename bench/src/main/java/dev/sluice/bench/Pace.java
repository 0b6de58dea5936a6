package dev.sluice.bench;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Holds one sender to a steady rate, from now on. */
final class Pace {
  private final long began = System.nanoTime();
  private final int perSecond;
  private final long burstNanos;
  private long taken;

  /** The sender may run ahead by {@code burst}, and so sleeps less often. */
  Pace(int perSecond, Duration burst) {
    this.perSecond = perSecond;
    this.burstNanos = burst.toNanos();
  }

  /** Waits for the next record's turn, and returns its number. */
  long next() {
    long ahead = began + TimeUnit.SECONDS.toNanos(taken) / perSecond - System.nanoTime();
    if (ahead > burstNanos) {
      LockSupport.parkNanos(ahead);
    }
    return taken++;
  }
}
