package dev.sluice.engine.run;

import dev.sluice.core.Counter;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells of committed batches: a log line each, and in a terminal a bar while there is a backlog.
 */
public final class Progress {
  private static final Logger LOG = LoggerFactory.getLogger(Progress.class);
  private static final int WIDTH = 30;
  private static final String ERASE_LINE = "\r\u001b[K";

  private final @Nullable PrintStream terminal;
  private long records;
  private long remaining = -1;
  private long backlogDone;
  private long backlogMillis;
  private boolean drawn;

  Progress(@Nullable PrintStream terminal) {
    this.terminal = terminal;
  }

  /** Records read by the batches that this run committed. */
  public synchronized long records() {
    return records;
  }

  /** Whether the run began, and had nothing left to read after its last batch. */
  public synchronized boolean isComplete() {
    return remaining == 0;
  }

  synchronized void starting(long backlog) {
    remaining = backlog;
    draw();
  }

  synchronized void committed(
      long batch, long offsets, Map<Counter, Long> counts, Duration took, long lag) {
    erase();
    LOG.info("{}", line(batch, counts, took, lag));
    records += counts.getOrDefault(Counter.RECORDS, 0L);
    remaining = lag;
    backlogDone = lag == 0 ? 0 : backlogDone + offsets;
    backlogMillis = lag == 0 ? 0 : backlogMillis + took.toMillis();
    draw();
  }

  static String line(long batch, Map<Counter, Long> counts, Duration took, long lag) {
    return String.format(
            Locale.ROOT,
            "Batch %d: %,d records in %.2f s, lag %,d",
            batch,
            counts.getOrDefault(Counter.RECORDS, 0L),
            took.toMillis() / 1000.0,
            lag)
        + ifAny(counts, Counter.SKIPPED, "skipped")
        + ifAny(counts, Counter.DEAD_LETTERS, "dead letters")
        + ifAny(counts, Counter.LATE, "late")
        + ifAny(counts, Counter.PASSED_OVER, "passed over");
  }

  private static String ifAny(Map<Counter, Long> counts, Counter counter, String label) {
    long count = counts.getOrDefault(counter, 0L);
    return count == 0 ? "" : String.format(Locale.ROOT, ", %,d %s", count, label);
  }

  private void draw() {
    if (terminal == null || remaining <= 0) {
      return;
    }
    long total = backlogDone + remaining;
    StringBuilder bar = new StringBuilder();
    for (int i = 0; i < WIDTH; i++) {
      bar.append(i < WIDTH * backlogDone / total ? '#' : '.');
    }
    terminal.printf(Locale.ROOT, "\r[%s] %d%% of %,d", bar, 100 * backlogDone / total, total);
    if (backlogDone > 0) {
      terminal.printf(
          Locale.ROOT, ", about %,.0f s to go", backlogMillis / 1000.0 * remaining / backlogDone);
    }
    // Another logger's line then takes the bar's place, instead of following it.
    terminal.print('\r');
    terminal.flush();
    drawn = true;
  }

  synchronized void erase() {
    if (terminal != null && drawn) {
      terminal.print(ERASE_LINE);
      terminal.flush();
      drawn = false;
    }
  }
}
