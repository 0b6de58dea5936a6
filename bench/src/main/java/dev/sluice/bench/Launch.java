package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** An engine's process, timed by the shell that starts it. */
record Launch(List<String> command, Map<String, String> environment) {
  private static final String TIMED = "TIMEFORMAT='%R %U %S'; time \"$@\" >engine.log 2>&1";
  private static final Duration LIMIT = Duration.ofMinutes(20);
  private static final int LOG_TAIL = 6000;

  Cost execute(Path directory) throws IOException, InterruptedException {
    List<String> timed = new ArrayList<>(List.of("bash", "-c", TIMED, "engine"));
    timed.addAll(command);
    Process shell = builder(timed, directory).start();
    Thread stopper = new Thread(() -> shell.descendants().forEach(ProcessHandle::destroyForcibly));
    Runtime.getRuntime().addShutdownHook(stopper);
    if (!shell.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
      throw failure(directory, "did not end within " + LIMIT.toMinutes() + " minutes");
    }
    Runtime.getRuntime().removeShutdownHook(stopper);
    if (shell.exitValue() != 0) {
      throw failure(directory, "ended with status " + shell.exitValue());
    }
    String times = new String(shell.getErrorStream().readAllBytes(), UTF_8);
    double[] seconds =
        Stream.of(times.trim().replace(',', '.').split(" ", -1))
            .mapToDouble(Double::parseDouble)
            .toArray();
    return new Cost(seconds[0], seconds[1] + seconds[2]);
  }

  /** Starts it untimed and with no limit. It ends with this JVM at the latest. */
  Process start(Path directory, Path log) throws IOException {
    Process process =
        builder(command, directory).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    return process;
  }

  private ProcessBuilder builder(List<String> words, Path directory) {
    ProcessBuilder builder = new ProcessBuilder(words).directory(directory.toFile());
    builder.environment().remove("SPARK_HOME");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().putAll(environment);
    return builder;
  }

  private static IllegalStateException failure(Path directory, String what) throws IOException {
    Path file = directory.resolve("engine.log");
    String log = new String(Files.readAllBytes(file), UTF_8);
    String tail = log.substring(Math.max(0, log.length() - LOG_TAIL));
    return new IllegalStateException("The engine " + what + ". The end of " + file + ":\n" + tail);
  }
}
