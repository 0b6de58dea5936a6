package dev.sluice.bench;

import java.io.IOException;
import java.util.Map;

/** A running aggregate with more keys than its share of the heap holds. */
final class SpillCase {
  private static final int KEYS = 400_000;

  private SpillCase() {}

  static void run(Stage stage, Spark spark) throws IOException, InterruptedException {
    Servers servers = stage.servers();
    ManyKeys input = new ManyKeys(servers.kafka(), "spill-" + System.nanoTime(), KEYS, KEYS);
    Run run = Run.toTopic("spill", servers, input.topic(), 2);
    spark
        .with("--driver-memory", "512m")
        .submit(
            run, run.sluiceArguments("keys", Map.of("SETTINGS", "\"batch.maxRecords\": 100000,")));
    Logs.require(Logs.of(run), "the driver", "goes on in RocksDB", 1);
    input.check(run.name());
  }
}
