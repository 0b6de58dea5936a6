package dev.sluice.engine.run;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.sluice.conf.Job;
import dev.sluice.conf.SluiceException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats work through an outage, for {@code batch.retryFor} after its first failure. */
final class Retries {
  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);

  private final Job job;
  private final Ending ending;
  private final RetryPolicy<Object> policy;
  private volatile boolean inOutage;
  private volatile @Nullable Thread working;
  private long outageBegan;

  Retries(Job job, Ending ending) {
    this.job = job;
    this.ending = ending;
    this.policy =
        RetryPolicy.builder()
            .handleIf(this::isWorthRetrying)
            .withMaxRetries(-1)
            .withBackoff(Duration.ofMillis(250), Duration.ofSeconds(5))
            .build();
  }

  /** Whether the work under way has failed at least once. */
  boolean inOutage() {
    return inOutage;
  }

  /** Ends the run if the work fails for good; does nothing once the run is ending. */
  void run(Runnable work) {
    working = Thread.currentThread();
    try {
      Failsafe.with(policy)
          .run(() -> {
            if (!ending.hasBegun()) {
              work.run();
            }
          });
      if (inOutage && !ending.hasBegun()) {
        LOG.info("The outage is over after {} s", outage().toMillis() / 1000);
        inOutage = false;
      }
    } catch (Throwable failure) {
      // Spark would hide an Error, and go on to the next batch after anything else.
      giveUp(failure);
    } finally {
      working = null;
    }
  }

  void interrupt() {
    Thread thread = working;
    if (thread != null) {
      thread.interrupt();
    }
  }

  private boolean isWorthRetrying(Throwable failure) {
    if (!Failures.isOutage(failure)) {
      return false;
    }
    if (!inOutage) {
      outageBegan = System.nanoTime();
      inOutage = true;
    }
    Duration left = job.batch().retryFor().minus(outage());
    if (left.isNegative() || ending.hasBegun()) {
      return false;
    }
    LOG.warn(
        "{}. Retrying for up to {} s more",
        job.redact(FailureMessages.summary(failure)),
        left.toMillis() / 1000);
    return true;
  }

  private void giveUp(Throwable failure) {
    if (!Failures.isOutage(failure)) {
      ending.fail(failure);
    } else if (ending.hasBegun()) {
      LOG.warn("Stopping during an outage: {}", job.redact(FailureMessages.summary(failure)));
    } else {
      ending.fail(
          new SluiceException(
              String.format(
                  "Giving up after %s s, as 'batch.retryFor' has passed: %s. Nothing is lost: run"
                      + " the job again when the outage is over.",
                  outage().toMillis() / 1000, FailureMessages.summary(failure)),
              failure));
    }
  }

  private Duration outage() {
    return Duration.ofNanos(System.nanoTime() - outageBegan);
  }
}
