package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HBaseSinkIT extends LiveCase {
  @BeforeEach
  void createTopicAndTable() {
    kafka.createTopic(name, 1);
    hbase.createTable(name, "f", "g");
  }

  @ParameterizedTest
  @CsvSource({"columns, true", "row, false"})
  void aDeleteTakesTheSinksColumnsOrTheRow(String scope, boolean othersStay) {
    hbase.put(name, "a", Map.of("g:theirs", Bytes.toBytes("x")));
    JobFixture job =
        sink("select id, v, v `g:copy`, op_type from events", "\"delete\": \"" + scope + "\"", 100);
    send(event("a", "1", "I", 0));
    job.catchUp().succeeded();
    assertThat(hbase.textRows(name))
        .isEqualTo(Map.of("a", Map.of("f:v", "1", "g:copy", "1", "g:theirs", "x")));

    send(event("a", null, "D", 0));
    job.catchUp().succeeded();
    assertThat(hbase.textRows(name))
        .isEqualTo(othersStay ? Map.of("a", Map.of("g:theirs", "x")) : Map.of());
  }

  @ParameterizedTest
  @CsvSource({"1, columns", "100, columns", "2, row"})
  void aTimestampColumnOrdersChangesAndTiesGoToTheLater(int batchSize, String scope)
      throws IOException {
    send(
        event("late", "new", "I", 2000),
        event("late", "old", "U", 1000),
        event("late", null, "D", 1500),
        event("back", "1", "I", 1000),
        event("back", null, "D", 1000),
        event("back", "2", "I", 1000),
        event("back", null, "U", 1000),
        event("back", "3", "U", 1000),
        event("gone", "1", "I", 1000),
        event("gone", null, "D", 1000),
        event("gone", "2", "I", 1000),
        event("gone", null, "D", 1000),
        event("gone", "0", "U", 900));
    sink(
            "select * from events",
            "\"timestamp\": \"at\", \"columns\": [\"v\"], \"delete\": \"" + scope + "\"",
            batchSize)
        .catchUp()
        .succeeded();

    assertThat(hbase.textRows(name))
        .isEqualTo(Map.of("late", Map.of("f:v", "new"), "back", Map.of("f:v", "3")));
    try (Table table = hbase.connection().getTable(TableName.valueOf(name))) {
      assertThat(table.get(new Get(Bytes.toBytes("late"))).rawCells()[0].getTimestamp())
          .isEqualTo(2000);
    }
  }

  @Test
  void cellsExpireAfterTheirTtl() {
    long now = System.currentTimeMillis();
    send(event("stale", "1", "I", now - 7_200_000), event("fresh", "1", "I", now));
    sink("select * from events", "\"timestamp\": \"at\", \"ttl\": \"1h\"", 100)
        .catchUp()
        .succeeded();
    assertThat(hbase.rows(name)).containsOnlyKeys("fresh");
  }

  @Test
  void aFoldThatOutgrowsItsMemoryWritesInRoundsWithTheSameResult() {
    JobFixture job = sink("select id, v, op_type from events", "", 100_000);
    job.sluice("check").succeeded();
    Random random = new Random(1);
    Map<String, Map<String, String>> model = new TreeMap<>();
    for (int i = 0; i < 12_000; i++) {
      String id = "k" + random.nextInt(1500);
      boolean deletes = random.nextInt(3) == 0;
      post(id, event(id, "v" + i, deletes ? "D" : "U", 0));
      model.put(id, deletes ? null : Map.of("f:v", "v" + i));
    }
    model.values().removeIf(row -> row == null);
    kafka.producer().flush();
    SparkEnv.get().conf().set("spark.sluice.foldFraction", "0.0002");
    try {
      job.catchUp().succeeded();
    } finally {
      SparkEnv.get().conf().remove("spark.sluice.foldFraction");
    }
    assertThat(hbase.textRows(name)).isEqualTo(model);
    HashSet<Long> stamps = new HashSet<>();
    hbase.forEachRow(name, row -> stamps.add(row.rawCells()[0].getTimestamp()));
    assertThat(stamps).as("one timestamp for each round").hasSizeGreaterThan(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"| 1 | 2 | 3", ", \"cache\": {\"rows\": 100, \"ttl\": \"1h\"} | 1 | 1 | 1"})
  void aBatchSeesWhatWasWrittenBeforeItUnlessTheTableIsCached(
      String cache, String first, String second, String third) {
    kafka.createTopic(name + "_out", 1);
    send(event("a", "", "U", 0), event("a", "", "U", 0), event("a", "", "U", 0));
    job("""
    "batch": {"maxRecords": 1},
    "sources": [{"topic": "#", "table": "events", "format": "json", "columns": "id string"}],
    "tables": [{"type": "hbase", "name": "counts", "table": "#", "columns": "rowkey string, n int" %s}],
    "pipelines": [{"sql": "select id, coalesce(n, 0) + 1 n from events left join counts on rowkey = id",
      "sinks": [{"type": "HBaseWrite", "dest": "counts", "rowkey": "id"},
                {"type": "KafkaWrite", "dest": "#_out", "format": "text", "key": "id"}]}]\
    """
            .formatted(cache == null ? "" : cache))
        .catchUp()
        .succeeded();
    assertThat(values(name + "_out")).containsExactly(first, second, third);
  }

  @Test
  void aCellOfTheWrongLengthStopsTheJobAndIsNamed() {
    hbase.put(name, "a", Map.of("f:n", Bytes.toBytes(7L)));
    send(event("a", "", "U", 0));
    String error =
        job("""
        "onError": "skip",
        "sources": [{"topic": "#", "table": "events", "format": "json", "columns": "id string"}],
        "tables": [{"type": "hbase", "name": "#_t", "table": "#", "columns": "rowkey string, n int"}],
        "pipelines": [{"sql": "select n from events join #_t on rowkey = id", "sinks": [{"type": "Console"}]}]\
        """)
            .catchUp()
            .failedWith(1);
    assertThat(error).contains("cell f:n of row 'a'", name, "8 bytes");
  }

  @Test
  void connectionsStayFlatOver200Batches() {
    JobFixture job =
        sink(
            "select id, v, op_type from events",
            "\"join\": {\"type\": \"HBaseJoin\", \"source\": \"#\", \"joinKeys\": [{\"lkey\": \"f:v\", \"rkey\": \"f:was\"}]}",
            1);
    send(event("a", "first", "I", 0));
    job.catchUp().succeeded();
    int rpc = hbase.rpcConnections();
    int zooKeeper = hbase.zooKeeperConnections();
    for (int i = 1; i <= 200; i++) {
      post("a", event("a", "v" + i, "U", 0));
    }
    kafka.producer().flush();

    CompletableFuture<JobFixture.Outcome> run = CompletableFuture.supplyAsync(job::catchUp);
    await()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(300))
        .until(() -> {
          // An idle connection that was closed meanwhile may be opened again.
          assertThat(hbase.rpcConnections()).isLessThanOrEqualTo(rpc + 1);
          assertThat(hbase.zooKeeperConnections()).isLessThanOrEqualTo(zooKeeper + 1);
          return run.isDone();
        });
    run.join().succeeded();
    assertThat(hbase.textRows(name)).isEqualTo(Map.of("a", Map.of("f:v", "v200", "f:was", "v199")));
  }

  private JobFixture sink(String sql, String settings, int batchSize) {
    return job(
        """
        "batch": {"maxRecords": %d},
        "sources": [{"topic": "#", "table": "events", "format": "json", "columns": "id string, v string, op_type string, at bigint"}],
        "pipelines": [{"sql": "%s", "sinks": [{"type": "HBaseWrite", "dest": "#", "rowkey": "id", %s}]}]\
        """
            .formatted(batchSize, sql, settings));
  }

  private static String event(String id, String value, String operation, long at) {
    return JobFixture.JSON
        .createObjectNode()
        .put("id", id)
        .put("v", value)
        .put("op_type", operation)
        .put("at", at)
        .toString();
  }
}
