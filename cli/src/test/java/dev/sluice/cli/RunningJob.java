package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.run.JobRun;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;

/** A live job on a thread of this JVM. Spark allows one at a time. Closing it stops it. */
final class RunningJob implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final Thread thread;
  private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
  private boolean mayFail;

  RunningJob(JobRun run) {
    thread =
        new Thread(
            () -> {
              try {
                run.run();
                failure.complete(null);
              } catch (Throwable thrown) {
                failure.complete(thrown);
              }
            },
            "running-job");
    thread.start();
  }

  /** Waits for a condition, and fails at once if the job ends first. */
  void await(Callable<Boolean> condition) {
    Awaitility.await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(25))
        .until(() -> failure.isDone() || condition.call());
    assertThat(failure).as("the job's end").isNotDone();
  }

  /** Waits for the job to end by itself, and returns why it did. */
  Throwable awaitFailure() {
    mayFail = true;
    return end();
  }

  @Override
  public void close() {
    thread.interrupt();
    Throwable thrown = end();
    if (thrown != null && !mayFail) {
      throw new AssertionError("The job failed", thrown);
    }
  }

  private Throwable end() {
    return failure.copy().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
  }
}
