package dev.sluice.bench;

import dev.sluice.bench.hive.Sale;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One job on several Sparks: it joins a partitioned Hive table that is sharded, a text table that
 * is broadcast and an HBase table that the metastore describes, and calls a scalar and an aggregate
 * function from a jar of their own.
 */
final class HiveCase {
  private static final int PRODUCTS = 2_000;
  private static final int SALES = 6_000;

  private final Run shared;
  private final int inHive;

  /** The first {@code inHive} sales are in a Hive table, and the others in the topic. */
  private HiveCase(Stage stage, int inHive) throws IOException {
    this.shared = Run.create("hive", stage.servers(), "sales_" + System.currentTimeMillis());
    this.inHive = inHive;
  }

  static void stream(Stage stage, Spark... sparks) throws IOException, InterruptedException {
    new HiveCase(stage, 0).runOn(false, sparks);
  }

  static void backfill(Stage stage, Spark... sparks) throws IOException, InterruptedException {
    new HiveCase(stage, SALES / 2).runOn(false, sparks);
  }

  /** The stream loses an executor, and with it a shard of the large table. */
  static void onWorkers(Stage stage, Spark spark) throws IOException, InterruptedException {
    new HiveCase(stage, SALES / 4).runOn(true, spark);
  }

  private void runOn(boolean onWorkers, Spark... sparks) throws IOException, InterruptedException {
    try (Metastore metastore = new Metastore(tables())) {
      shared.servers().kafka().createTopic(shared.topic(), 2);
      Sale.send(shared.servers().kafka(), shared.topic(), inHive, SALES, PRODUCTS);
      String jar = functions(sparks[0].bundle());
      for (Spark spark : sparks) {
        Spark ready =
            spark
                .with("--jars", jar)
                .withConf(metastore.setting(), "spark.sluice.hive.broadcastLimit=10k");
        if (onWorkers) {
          try (Workers workers = new Workers(ready)) {
            check(workers.spark(), WorkerCases.killing(workers));
          }
        } else {
          check(ready, ready);
        }
      }
    }
  }

  private List<String> tables() throws IOException {
    String history =
        shared.write(
            "history.json", sales(inHive).map(Sale::json).collect(Collectors.joining("\n")));
    List<String> statements = new ArrayList<>(Sale.productTable(PRODUCTS));
    statements.addAll(
        List.of(
            "create table shop.aisles stored as textfile as"
                + " select concat('c', id) category, concat('aisle ', id % 4) aisle from range(20)",
            "create table customers (rowkey string, name string, tier int) stored as textfile"
                + " tblproperties ('spark.dialect.storage.type' = 'hbase')",
            "create table shop.history (%s) using json location '%s'"
                .formatted(Sale.COLUMNS, Path.of(history).toUri())));
    return statements;
  }

  private String functions(Path bundle) throws IOException {
    Path sources = Project.ROOT.resolve("examples/functions/src/example");
    String classes = Files.createDirectory(shared.directory().resolve("classes")).toString();
    String jar = shared.directory().resolve("functions.jar").toString();
    tool(
        "javac",
        "--release",
        "8",
        "-Xlint:-options",
        "-cp",
        bundle.toString(),
        "-d",
        classes,
        sources.resolve("Cards.java").toString(),
        sources.resolve("WeightedMean.java").toString());
    tool("jar", "cf", jar, "-C", classes, ".");
    return jar;
  }

  private static void tool(String name, String... arguments) {
    if (ToolProvider.findFirst(name).orElseThrow().run(System.err, System.err, arguments) != 0) {
      throw new IllegalStateException(name + " failed on the example's functions");
    }
  }

  private void check(Submitter backfill, Submitter stream)
      throws IOException, InterruptedException {
    Run run = Run.create("hive", shared.servers(), shared.topic());
    run.servers().hbase().createTable(run.name() + "_means");
    List<String> arguments = run.sluiceArguments("hive-functions", Map.of("COLUMNS", Sale.COLUMNS));
    if (inHive > 0) {
      backfill.submit(run, List.of("backfill", arguments.get(1), "--source", "sales=shop.history"));
    }
    stream.submit(run, arguments);
    require(run, "", receipts());
    require(run, "_means", means());
    run.checkCommitted();
  }

  private static void require(Run run, String suffix, Map<String, Map<String, String>> model) {
    var rows = run.servers().hbase().textRows(run.name() + suffix);
    if (!rows.equals(model)) {
      throw new IllegalStateException(
          "%s%s differs from the model: %d rows against %d"
              .formatted(run.name(), suffix, rows.size(), model.size()));
    }
  }

  private static Map<String, Map<String, String>> receipts() {
    Map<String, Map<String, String>> rows = new HashMap<>();
    sales(SALES)
        .filter(Sale::isListed)
        .forEach(sale ->
            rows.put(
                Long.toString(sale.id()),
                Map.of(
                    "f:product",
                    sale.name(),
                    "f:aisle",
                    "aisle " + sale.product() % 4,
                    "f:customer",
                    sale.customer().name(),
                    "f:card",
                    "****" + sale.card().substring(4))));
    return rows;
  }

  /** Sums of whole numbers, so the order of adding does not matter. */
  private static Map<String, Map<String, String>> means() {
    Map<String, Map<String, String>> rows = new HashMap<>();
    sales(SALES)
        .filter(Sale::isListed)
        .collect(Collectors.groupingBy(sale -> sale.category() + "/" + sale.customer().tier()))
        .forEach((key, group) -> {
          double paid =
              group.stream().mapToLong(sale -> (long) sale.price() * sale.quantity()).sum();
          double mean = paid / group.stream().mapToInt(Sale::quantity).sum();
          rows.put(key, Map.of("f:cents", Long.toString((long) (mean * 100))));
        });
    return rows;
  }

  private static Stream<Sale> sales(int count) {
    return LongStream.range(0, count).mapToObj(id -> Sale.of(id, PRODUCTS));
  }
}
