package dev.sluice.bench;

import dev.sluice.sandbox.Calls;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** A job in client mode that runs while a case does something to it. Closing kills it. */
final class Submission implements AutoCloseable {
  private final Run run;
  private final FutureTask<Run> process;

  Submission(Spark spark, Run run, List<String> arguments) throws IOException {
    this.run = run;
    // Or what an earlier command has logged would be taken for this one's.
    Files.deleteIfExists(run.directory().resolve("engine.log"));
    this.process =
        new FutureTask<>(() -> {
          spark.submit(run, arguments);
          return run;
        });
    new Thread(process, run.name()).start();
  }

  /** Throws if the job ends first. */
  void await(String what, Callable<Boolean> condition) {
    Calls.await(
        what,
        () -> {
          if (process.isDone()) {
            awaitSuccess();
            throw new IllegalStateException(run.name() + " has ended before " + what);
          }
          return condition.call();
        });
  }

  void sendSigterm() {
    driver().forEach(ProcessHandle::destroy);
  }

  void awaitSuccess() throws IOException, InterruptedException {
    try {
      process.get();
    } catch (ExecutionException e) {
      throw new IOException(run.name() + " has failed", e.getCause());
    }
  }

  private Stream<ProcessHandle> driver() {
    return ProcessHandle.current()
        .descendants()
        .filter(each -> each.info().command().orElse("").endsWith("java"))
        .filter(each -> each.info().commandLine().orElse("").contains("deploy.SparkSubmit"));
  }

  @Override
  public void close() {
    driver().forEach(ProcessHandle::destroyForcibly);
  }
}
