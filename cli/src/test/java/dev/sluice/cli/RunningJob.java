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

  private final JobRun run;
  private final CompletableFuture<Throwable> failure;
  private boolean mayFail;

  RunningJob(JobRun run) {
    this.run = run;
    this.failure =
        CompletableFuture.runAsync(run::run, task -> new Thread(task, "running-job").start())
            .handle((done, thrown) -> thrown == null ? null : thrown.getCause());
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
    run.stop();
    Throwable thrown = end();
    if (thrown != null && !mayFail) {
      throw new AssertionError("The job failed", thrown);
    }
  }

  private Throwable end() {
    return failure.copy().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
  }
}
