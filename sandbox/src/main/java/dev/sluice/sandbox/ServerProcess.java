package dev.sluice.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One server's JVM, which can be killed and launched again on the same files. */
public final class ServerProcess {
  /**
   * This JVM holds the other end of standard input, so that closes however this JVM ends, and the
   * server is killed with it.
   */
  private static final String TETHER = "exec 3<&0; (read -r _ <&3; kill -9 $$ 2>&-) & exec \"$@\"";

  private static final int LOG_TAIL = 4000;

  private final Path home;
  private final ServerCommand command;
  private final Tuning tuning;
  private volatile @Nullable Process process;
  private int logLengthAtLaunch;

  ServerProcess(Path home, ServerCommand command, Tuning tuning) {
    this.home = home;
    this.command = command;
    this.tuning = tuning;
  }

  /** Its working directory, which also comes first on its class path. */
  public Path home() {
    return home;
  }

  public void launch() {
    if (isAlive()) {
      throw new IllegalStateException(home.getFileName() + " is running already");
    }
    logLengthAtLaunch = log().length();
    ProcessBuilder builder = new ProcessBuilder(commandLine());
    builder.environment().putAll(command.environment());
    process =
        Calls.get(
            builder
                    .directory(home.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.appendTo(logFile().toFile()))
                ::start);
  }

  /** Waits for a line that the server has logged since its launch. */
  public void awaitLog(String message) {
    await(() -> log().indexOf(message, logLengthAtLaunch) >= 0);
  }

  public void awaitPort(int port) {
    await(() -> Ports.answers(port));
  }

  private void await(BooleanSupplier ready) {
    Calls.await(
        home.getFileName() + " to start; see " + logFile(),
        () -> {
          requireAlive();
          return ready.getAsBoolean();
        });
  }

  /** Sends SIGKILL, also to what the server has started, and waits until it is gone. */
  void kill() {
    Process running = process;
    if (running != null) {
      List<ProcessHandle> started = running.descendants().toList();
      running.destroyForcibly().onExit().join();
      started.forEach(ProcessHandle::destroyForcibly);
    }
  }

  boolean isAlive() {
    Process running = process;
    return running != null && running.isAlive();
  }

  public long pid() {
    return Objects.requireNonNull(process).pid();
  }

  String log() {
    return Files.exists(logFile())
        ? new String(Calls.get(() -> Files.readAllBytes(logFile())), UTF_8)
        : "";
  }

  private void requireAlive() {
    if (!isAlive()) {
      String log = log();
      String tail = log.substring(Math.max(0, log.length() - LOG_TAIL));
      throw new IllegalStateException(home.getFileName() + " stopped while starting:\n" + tail);
    }
  }

  private Path logFile() {
    return home.resolve("server.log");
  }

  private List<String> commandLine() {
    List<String> line = new ArrayList<>(List.of("sh", "-c", TETHER, "server", command.java()));
    line.addAll(tuning.jvmOptions());
    line.addAll(
        List.of(
            "-XX:-UsePerfData",
            "-Djava.net.preferIPv4Stack=true",
            "-Djava.io.tmpdir=" + home,
            "-Dzookeeper.forceSync=no",
            "-Dlog4j.configuration=" + Program.resource("server-log4j.properties"),
            "-cp",
            home + File.pathSeparator + command.classPath()));
    line.addAll(command.arguments());
    return line;
  }
}
