package dev.sluice.bench;

import dev.sluice.bench.hive.MetastoreMain;
import dev.sluice.sandbox.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Hive metastore in a JVM of its own, which every Spark line can reach on loopback. */
final class Metastore implements AutoCloseable {
  private final Path log;
  private final Process process;
  private @Nullable String port;

  /** Starts it with the tables that these statements make, and does not wait. */
  Metastore(List<String> statements) throws IOException {
    Path home = Project.ROOT.resolve("bench/target/runs/metastore_" + System.currentTimeMillis());
    log = Files.createDirectories(home).resolve("metastore.log");
    List<String> command =
        new ArrayList<>(
            List.of(
                Jvm.executable(),
                "@" + Project.ROOT.resolve("config/jvm-opens.args"),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dlog4j2.configurationFile=" + Project.ROOT.resolve("config/log4j2.properties"),
                "-cp",
                Project.runtimeClassPath("spark") + File.pathSeparator + Project.CLASSES,
                MetastoreMain.class.getName()));
    command.addAll(statements);
    ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    process = builder.redirectError(log.toFile()).start();
  }

  /** Waits for it, and returns the Spark setting that names it, as {@code key=value}. */
  String setting() throws IOException {
    port = port == null ? process.inputReader().readLine() : port;
    if (port == null) {
      throw new IllegalStateException("The metastore did not start: " + Files.readString(log));
    }
    return "spark.hadoop.hive.metastore.uris=thrift://127.0.0.1:" + port;
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
