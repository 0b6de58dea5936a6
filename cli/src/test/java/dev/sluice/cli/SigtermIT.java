package dev.sluice.cli;

import static dev.sluice.cli.LoopFixture.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.conf.OffsetsConf.Store;
import dev.sluice.offsets.CommitRecord;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bundle as a process of its own. */
class SigtermIT {
  @TempDir Path directory;

  @Test
  void sigtermFinishesTheBatchCommitsItAndExitsWithZero() throws Exception {
    LoopFixture fixture = new LoopFixture(directory, Store.FILE).topic(1);
    LoopFixture.hbase().createTable(fixture.name);
    // Each row takes a while, so that the signal arrives in the middle of the first batch.
    fixture.set("batch", "maxRecords", 10);
    fixture.pipeline(
        "select value k, reflect('java.lang.Thread', 'sleep', 200L) v, 'x' w from t",
        "{\"type\": \"HBaseWrite\", \"dest\": \"%s\", \"rowkey\": \"k\"}".formatted(fixture.name));
    fixture.send(0, numbers(0, 1000));
    Path log = directory.resolve("log");
    Process process = submit(fixture.file().file(), log);
    try {
      Awaitility.await()
          .atMost(Duration.ofMinutes(3))
          .ignoreExceptions()
          .until(() -> !process.isAlive() || !fixture.stored().attempt().isEmpty());

      process.destroy();

      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("the process ends").isTrue();
      assertThat(process.exitValue()).as(Files.readString(log)).isZero();
    } finally {
      process.destroyForcibly();
    }

    CommitRecord stored = fixture.stored();
    int written = LoopFixture.hbase().rows(fixture.name).size();
    assertThat(written).isBetween(10, 990);
    assertThat(fixture.position()).isEqualTo("0=" + written);
    assertThat(stored.lease().isHeldAt(Instant.now())).as("marked as running").isFalse();
    assertThat(Files.readString(log))
        .containsPattern("(?s)Stopping once.*Batch \\d+: 10 records in [\\d.]+ s, lag \\d+")
        .doesNotContain("\tat ");
  }

  private static Process submit(Path job, Path log) throws Exception {
    Path root = JobFixture.ROOT;
    String spark = Files.readString(root.resolve("runtimes/spark/target/spark-runtime.classpath"));
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "@" + root.resolve("config/jvm-opens.args"),
            "-XX:TieredStopAtLevel=1",
            "-Dlog4j2.configurationFile=" + root.resolve("config/log4j2.properties"),
            "-cp",
            spark.strip(),
            "org.apache.spark.deploy.SparkSubmit",
            "--conf",
            "spark.ui.enabled=false",
            root.resolve("cli/target/sluice-spark-3.5.jar").toString(),
            "run",
            job.toString());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }
}
