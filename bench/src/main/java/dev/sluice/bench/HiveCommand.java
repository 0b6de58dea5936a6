package dev.sluice.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.bench.hive.Sale;
import dev.sluice.bench.orders.Json;
import dev.sluice.bench.peers.StaticJoinJob;
import dev.sluice.sandbox.Sandbox;
import dev.sluice.sandbox.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Compares the engines on a join with a Hive table, in batches of one second's records. */
@Command(name = "hive", description = "Compares the engines on a join with a Hive table.")
final class HiveCommand implements Callable<Integer> {
  private static final String TOPIC = "sales";
  private static final int PARTITIONS = 4;

  @Option(names = "--rows", description = "Rows of the Hive table.")
  int rows = 1_000_000;

  @Option(names = "--rate", description = "Records a second, and so in each batch.")
  int rate = 100_000;

  @Option(names = "--batches", description = "Batches of each run. The first third is not timed.")
  int batches = 30;

  @Option(
      names = "--engines",
      split = ",",
      defaultValue = "sluice,sorted,broadcast",
      description = "What to run, in this order; all but sluice are Structured Streaming.")
  List<Contender> engines;

  @Mixin JvmOptions jvmOptions;

  enum Contender {
    SLUICE,
    SORTED,
    BROADCAST
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (Metastore metastore = new Metastore(Sale.productTable(rows));
        Sandbox sandbox = Sandbox.builder().tuning(Tuning.THROUGHPUT).start()) {
      Servers servers = Servers.of(sandbox);
      servers.kafka().createTopic(TOPIC, PARTITIONS);
      Sale.send(servers.kafka(), TOPIC, 0, (long) rate * batches, rows);
      List<String> jvm = jvmOptions.all();
      jvm.add("-D" + metastore.setting());
      System.out.printf(
          Locale.ROOT,
          "%,d rows; %d batches of %,d records%n%n%s%n",
          rows,
          batches,
          rate,
          "| Engine | Whole process, s | Seconds a batch | Records/s |\n|---|--:|--:|--:|");
      for (Contender engine : engines) {
        measure(servers, engine, jvm);
      }
    }
    return 0;
  }

  private void measure(Servers servers, Contender engine, List<String> jvm)
      throws IOException, InterruptedException {
    String label = engine.name().toLowerCase(Locale.ROOT);
    Run run = new Run("hive_" + label + "_" + System.currentTimeMillis(), servers, TOPIC);
    Files.createDirectories(run.directory());
    servers
        .kafka()
        .createTopic(run.name(), PARTITIONS, Map.of("message.timestamp.type", "LogAppendTime"));
    Cost cost =
        run.execute(
            engine == Contender.SLUICE
                ? Engine.sluice(
                    run.sluiceArguments("hive", Map.of("RATE", rate, "COLUMNS", Sale.COLUMNS)), jvm)
                : Engine.spark(
                    StaticJoinJob.class,
                    List.of(
                        servers.bootstrapServers(), TOPIC, run.name(), "" + rate, engine.name()),
                    jvm));
    long[] written = checkedTimes(run);
    // From the last record of one batch to the last of all, so only whole batches are timed.
    int untimed = Math.max(1, batches / 3);
    double seconds =
        (written[written.length - 1] - written[untimed * rate - 1]) / 1000.0 / (batches - untimed);
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f | %.2f | %,.0f |%n",
        label,
        cost.seconds(),
        seconds,
        rate / seconds);
  }

  /** When the broker got each result, ascending, if every sale has exactly the model's. */
  private long[] checkedTimes(Run run) {
    long[] times = new long[rate * batches];
    run.servers()
        .kafka()
        .forEachRecord(
            run.name(),
            record -> {
              JsonNode row = Json.row(record.value());
              int id = row.path("id").asInt();
              if (times[id] != 0 || !isRight(row, Sale.of(id, rows))) {
                throw new IllegalStateException(run.name() + " has a wrong or second row: " + row);
              }
              times[id] = record.timestamp();
            });
    Arrays.sort(times);
    if (times[0] == 0) {
      throw new IllegalStateException(run.name() + " lacks rows");
    }
    return times;
  }

  private static boolean isRight(JsonNode row, Sale sale) {
    return sale.isListed()
        ? row.path("name").asText().equals(sale.name())
            && row.path("category").asText().equals(sale.category())
            && row.path("amount").asInt(-1) == sale.quantity() * sale.price()
        : !row.hasNonNull("name") && !row.hasNonNull("category") && !row.hasNonNull("amount");
  }
}
