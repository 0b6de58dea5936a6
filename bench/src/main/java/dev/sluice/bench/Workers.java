package dev.sluice.bench;

import dev.sluice.sandbox.Calls;
import dev.sluice.sandbox.Ports;
import dev.sluice.sandbox.Sandbox;
import dev.sluice.sandbox.ServerCommand;
import dev.sluice.sandbox.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A standalone Spark master and two workers of one core each, on loopback. */
final class Workers implements AutoCloseable {
  private final Sandbox sandbox = Sandbox.builder().start();
  private final int port = Ports.free();
  private final Spark spark;
  private final List<ServerProcess> workers = new ArrayList<>();

  Workers(Spark spark) {
    this.spark = spark;
    launch("master", "master.Master", port).awaitPort(port);
    for (String name : List.of("worker-1", "worker-2")) {
      workers.add(
          launch(name, "worker.Worker", Ports.free(), "-c", "1", "-m", "1g", "-d", "work", url()));
    }
  }

  /** Submits to this cluster, and waits for both executors. */
  Spark spark() {
    return spark
        .with("--master", url(), "--total-executor-cores", "2")
        .withConf(
            "spark.ui.enabled=false",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            "spark.scheduler.maxRegisteredResourcesWaitingTime=3m");
  }

  /** The log of each executor that has run on either worker. */
  List<String> executorLogs() throws IOException {
    List<String> logs = new ArrayList<>();
    for (ServerProcess worker : workers) {
      logs.addAll(logs(worker));
    }
    return logs;
  }

  /**
   * Sends SIGKILL to the first worker's executor while a task runs there. The executor is frozen
   * before that is looked at, so the task cannot end in between.
   */
  void killExecutorInTask() {
    ServerProcess worker = workers.get(0);
    ProcessHandle executor =
        ProcessHandle.of(worker.pid()).stream()
            .flatMap(ProcessHandle::children)
            .filter(child -> child.info().command().orElse("").endsWith("java"))
            .findAny()
            .orElseThrow();
    Calls.await(
        "a task on the executor",
        () -> {
          signal("-STOP", executor);
          boolean busy = logs(worker).stream().anyMatch(Workers::hasRunningTask);
          signal(busy ? "-KILL" : "-CONT", executor);
          return busy;
        });
  }

  private static boolean hasRunningTask(String log) {
    return StringUtils.countMatches(log, "Running task")
        > StringUtils.countMatches(log, "Finished task");
  }

  private static void signal(String signal, ProcessHandle process)
      throws IOException, InterruptedException {
    if (new ProcessBuilder("sh", "-c", "kill " + signal + " " + process.pid()).start().waitFor()
        != 0) {
      throw new IllegalStateException("The executor has ended");
    }
  }

  private static List<String> logs(ServerProcess worker) throws IOException {
    List<String> logs = new ArrayList<>();
    try (Stream<Path> files = Files.walk(worker.home().resolve("work"), 3)) {
      for (Path file : files.filter(file -> file.endsWith("stderr")).toList()) {
        logs.add(Logs.read(file));
      }
    }
    return logs;
  }

  private String url() {
    return "spark://" + Ports.address(port);
  }

  private ServerProcess launch(String name, String main, int rpcPort, String... more) {
    List<String> arguments = new ArrayList<>(List.of("-Dspark.master.rest.enabled=false"));
    arguments.addAll(List.of("org.apache.spark.deploy." + main, "--host", Ports.HOST));
    arguments.addAll(List.of("--port", "" + rpcPort, "--webui-port", "" + Ports.free()));
    arguments.addAll(List.of(more));
    ServerProcess server =
        sandbox.server(
            name,
            new ServerCommand(
                spark.java().resolve("bin/java").toString(),
                spark.home().resolve("jars/*").toString(),
                arguments,
                Map.of(
                    "SPARK_HOME",
                    spark.home().toString(),
                    "JAVA_HOME",
                    spark.java().toString(),
                    "SPARK_LOCAL_IP",
                    Ports.HOST,
                    // Needs a value, which only a build from source would use.
                    "SPARK_SCALA_VERSION",
                    "unused")));
    server.launch();
    return server;
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
