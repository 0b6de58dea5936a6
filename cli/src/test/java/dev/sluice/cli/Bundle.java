package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** The real bundle as a process of its own, started by {@code bin/sluice}. */
final class Bundle implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  private final Process process;
  private final Path log;

  /** The job's directory is on the class path, as a cluster's configuration would be. */
  Bundle(Path job, Map<String, String> environment, String... command) {
    List<String> words =
        new ArrayList<>(
            List.of(JobFixture.ROOT.resolve("bin/sluice").toString(), command[0], job.toString()));
    words.addAll(List.of(command).subList(1, command.length));
    ProcessBuilder builder = new ProcessBuilder(words);
    Map<String, String> variables = builder.environment();
    variables.remove("SPARK_HOME");
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.put("HADOOP_CONF_DIR", job.getParent().toString());
    variables.put(
        "SLUICE_SPARK_OPTS",
        "--conf spark.ui.enabled=false --conf spark.local.dir=" + job.getParent());
    variables.putAll(environment);
    variables.merge(
        "SLUICE_JAVA_OPTS", "-XX:TieredStopAtLevel=1", (given, quick) -> given + " " + quick);
    try {
      log = Files.createTempFile(job.getParent(), "run", ".log");
      process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String log() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for something that the running process brings about. */
  void awaitWhileAlive(Callable<Boolean> condition) {
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(20))
        .until(() -> !process.isAlive() || condition.call());
    assertThat(process.isAlive()).as(this::log).isTrue();
  }

  /** The batches that it has committed. */
  long batches() {
    return log().lines().filter(line -> line.matches(".*Batch \\d+: .*")).count();
  }

  void sendSigterm() {
    process.destroy();
  }

  void awaitExit(int status) {
    await().atMost(PATIENCE).until(() -> !process.isAlive());
    assertThat(process.exitValue()).as(this::log).isEqualTo(status);
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
