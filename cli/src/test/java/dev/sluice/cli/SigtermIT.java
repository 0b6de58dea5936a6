package dev.sluice.cli;

import static dev.sluice.cli.LoopFixture.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.conf.OffsetsConf.Store;
import dev.sluice.offsets.CommitRecord;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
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
    String log;
    try (Bundle run = new Bundle(fixture.file().file(), Map.of(), "run")) {
      run.awaitWhileAlive(
          () -> run.log().contains("Starting at") && !fixture.stored().attempt().isEmpty());
      run.sendSigterm();
      run.awaitExit(0);
      log = run.log();
    }

    CommitRecord stored = fixture.stored();
    int written = LoopFixture.hbase().rows(fixture.name).size();
    assertThat(written).isBetween(10, 990);
    assertThat(fixture.position()).isEqualTo("0=" + written);
    assertThat(stored.lease().isHeldAt(Instant.now())).as("marked as running").isFalse();
    assertThat(log)
        .containsPattern("(?s)Stopping once.*Batch \\d+: 10 records in [\\d.]+ s, lag \\d+")
        .doesNotContain("\tat ");
  }
}
