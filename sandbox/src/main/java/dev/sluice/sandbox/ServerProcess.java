package dev.sluice.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One server's JVM, which can be killed and launched again on the same files. */
final class ServerProcess {
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.lang",
          "java.lang.reflect",
          "java.io",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "jdk.internal.misc",
          "jdk.internal.ref",
          "sun.nio.ch");
  private static final int LOG_TAIL = 4000;

  private final Path home;
  private final Program program;
  private final Tuning tuning;
  private volatile @Nullable Process process;
  private int logLengthAtLaunch;

  ServerProcess(Path home, Program program, Tuning tuning) {
    this.home = home;
    this.program = program;
    this.tuning = tuning;
  }

  Path home() {
    return home;
  }

  void launch() {
    if (isAlive()) {
      throw new IllegalStateException(home.getFileName() + " is running already");
    }
    logLengthAtLaunch = log().length();
    process =
        Calls.get(
            new ProcessBuilder(command())
                    .directory(home.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.appendTo(logFile().toFile()))
                ::start);
  }

  void awaitReady() {
    Calls.await(home.getFileName() + " to start; see " + logFile(), this::isReady);
  }

  /** Sends SIGKILL, and waits until the process is gone. */
  void kill() {
    Process running = process;
    if (running != null) {
      running.destroyForcibly().onExit().join();
    }
  }

  boolean isAlive() {
    Process running = process;
    return running != null && running.isAlive();
  }

  long pid() {
    return Objects.requireNonNull(process).pid();
  }

  String log() {
    return Files.exists(logFile())
        ? new String(Calls.get(() -> Files.readAllBytes(logFile())), UTF_8)
        : "";
  }

  private boolean isReady() {
    boolean alive = isAlive();
    String log = log();
    if (!alive) {
      String tail = log.substring(Math.max(0, log.length() - LOG_TAIL));
      throw new IllegalStateException(home.getFileName() + " stopped while starting:\n" + tail);
    }
    return log.indexOf(program.readyMessage(), logLengthAtLaunch) >= 0;
  }

  private Path logFile() {
    return home.resolve("server.log");
  }

  private List<String> command() {
    List<String> command = new ArrayList<>();
    command.add(Jvm.executable());
    command.addAll(tuning.jvmOptions());
    OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.addAll(
        List.of(
            "-XX:-UsePerfData",
            "-Djava.net.preferIPv4Stack=true",
            "-Djava.io.tmpdir=" + home,
            "-Dzookeeper.forceSync=no",
            "-Dlog4j.configuration=" + Program.resource("server-log4j.properties"),
            "-cp",
            String.join(File.pathSeparator, home.toString(), ownCode(), program.classPath()),
            ServerMain.class.getName(),
            program.name()));
    return command;
  }

  private static String ownCode() {
    var location = ServerMain.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(Calls.get(location::toURI)).toString();
  }
}
