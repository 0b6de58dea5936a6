package dev.sluice.engine.run;

import dev.sluice.offsets.BacklogAge;
import dev.sluice.offsets.Offsets;
import dev.sluice.offsets.Snapshot;
import dev.sluice.offsets.SourceLogs;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How far the last commit is behind the topics. It is measured on a thread of its own, so that it
 * goes on rising while a batch hangs, and so that reading it never waits for a broker.
 */
final class Lag implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Lag.class);
  private static final Duration EVERY = Duration.ofSeconds(5);

  private final SourceLogs logs;
  private final ScheduledExecutorService thread =
      new ScheduledThreadPoolExecutor(
          1, BasicThreadFactory.builder().namingPattern("sluice-lag").daemon(true).build());
  private volatile Offsets committed = Offsets.NONE;
  private volatile Offsets ends = Offsets.NONE;
  private volatile Duration age = Duration.ZERO;

  Lag(SourceLogs logs) {
    this.logs = logs;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // measure() lets no exception out.
  void start(Offsets position, Offsets logEnds) {
    moved(position, logEnds);
    thread.scheduleWithFixedDelay(this::measure, 0, EVERY.toMillis(), TimeUnit.MILLISECONDS);
  }

  void moved(Offsets position, Offsets logEnds) {
    committed = position;
    ends = logEnds;
    if (records() == 0) {
      age = Duration.ZERO;
    }
  }

  long records() {
    return committed.distanceTo(ends);
  }

  double seconds() {
    return records() == 0 ? 0 : age.toMillis() / 1000.0;
  }

  private void measure() {
    try {
      Snapshot snapshot = logs.look();
      ends = snapshot.end();
      age = BacklogAge.of(snapshot, committed, System.currentTimeMillis());
    } catch (RuntimeException e) {
      // The batch loop meets the same failure, and reports it.
      LOG.debug("Cannot measure the lag", e);
    }
  }

  @Override
  public void close() {
    thread.shutdown();
  }
}
