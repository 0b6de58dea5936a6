package dev.sluice.engine.run;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Waits for a run on another thread, so that a stop never hangs on a server that is gone. Work that
 * is abandoned is not committed, and the next run redoes it.
 */
final class Supervisor {
  private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
  private static final long POLL_MS = 50;
  private static final Duration FOR_A_BATCH = Duration.ofSeconds(30);
  private static final Duration BETWEEN_BATCHES = Duration.ofSeconds(5);
  private static final long AFTER_INTERRUPT_MS = 1000;

  private final RunContext run;

  Supervisor(RunContext run) {
    this.run = run;
  }

  void supervise(Driver driver) {
    Thread thread = new Thread(driver, "sluice-" + run.job.name());
    thread.setDaemon(true);
    thread.start();
    while (!run.ending.hasBegun()) {
      join(thread, POLL_MS);
    }
    if (!endsInTime(thread)) {
      abandon(thread);
    }
    driver.close();
  }

  private boolean endsInTime(Thread thread) {
    long forBatch = Math.max(FOR_A_BATCH.toNanos(), 3 * run.lastBatch().toNanos());
    long began = System.nanoTime();
    long lastInBatch = began;
    while (thread.isAlive()) {
      long now = System.nanoTime();
      lastInBatch = run.inBatch() ? now : lastInBatch;
      boolean late =
          run.inBatch() ? now - began > forBatch : now - lastInBatch > BETWEEN_BATCHES.toNanos();
      if (late || run.retries.inOutage()) {
        return false;
      }
      join(thread, POLL_MS);
    }
    return true;
  }

  private void abandon(Thread thread) {
    if (!run.ending.failure().isPresent()) {
      LOG.warn("Stopping without waiting any longer. The next run redoes what is not committed");
    }
    run.ending.abandon();
    run.cluster.cancelWork();
    run.retries.interrupt();
    join(thread, AFTER_INTERRUPT_MS);
    thread.interrupt();
    join(thread, AFTER_INTERRUPT_MS);
  }

  /** An interrupt is a request to stop, and is used up by honouring it. */
  private void join(Thread thread, long millis) {
    try {
      thread.join(millis);
    } catch (InterruptedException e) {
      run.ending.begin();
    }
  }
}
