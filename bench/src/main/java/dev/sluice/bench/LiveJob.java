package dev.sluice.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** An engine that runs until it is closed, and fails whoever waits on it if it ends before. */
final class LiveJob implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Path log;
  private final Process process;

  LiveJob(Launch launch, Run run) throws IOException {
    log = run.directory().resolve("engine.log");
    process = launch.start(run.directory(), log);
  }

  Process process() {
    return process;
  }

  Path log() {
    return log;
  }

  void pause(Duration time) throws InterruptedException {
    if (process.waitFor(time.toNanos(), TimeUnit.NANOSECONDS)) {
      throw new IllegalStateException("The job ended early. See " + log);
    }
  }

  /** {@code what} completes "The job did not". */
  void await(String what, Duration period, Callable<Boolean> done) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!done.call()) {
      pause(period);
      if (System.nanoTime() - deadline > 0) {
        throw new IllegalStateException("The job did not " + what + ". See " + log);
      }
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
