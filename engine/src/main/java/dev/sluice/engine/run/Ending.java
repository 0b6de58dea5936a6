package dev.sluice.engine.run;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Whether a run is ending, and why. Once it is, no batch begins. Shared by the run's threads. */
final class Ending {
  private final CountDownLatch begun = new CountDownLatch(1);
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private volatile boolean abandoned;

  void begin() {
    begun.countDown();
  }

  /** The first failure is the cause. Those of work that was abandoned are of no interest. */
  void fail(Throwable cause) {
    if (!abandoned) {
      failure.compareAndSet(null, cause);
    }
    begin();
  }

  void abandon() {
    abandoned = true;
  }

  boolean hasBegun() {
    return begun.getCount() == 0;
  }

  boolean await(Duration timeout) throws InterruptedException {
    return begun.await(timeout.toMillis(), TimeUnit.MILLISECONDS);
  }

  Optional<Throwable> failure() {
    return Optional.ofNullable(failure.get());
  }
}
