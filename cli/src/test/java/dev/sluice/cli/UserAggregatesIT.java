package dev.sluice.cli;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.functions.Aggregates;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Users' aggregates in state, against Java's streams, on real Kafka and HBase. */
class UserAggregatesIT extends LiveCase {
  private static final String CALLS =
      "concat_ws(' ', cast(top2(n) as string), tally(s), squares(n), hive_max(n), letters(s)) v";

  private final Random random = new Random(Integer.getInteger("sluice.seed", 1));
  private final List<Item> events = new ArrayList<>();
  private final Map<Integer, Item> table = new HashMap<>();

  private record Item(int id, String k, long n, String s, int second) {
    String json() {
      return "{\"id\": %d, \"k\": \"%s\", \"n\": %d, \"s\": \"%s\", \"ts\": \"2024-01-01T10:%02d:%02dZ\"}"
          .formatted(id, k, n, s, second / 60, second % 60);
    }
  }

  @BeforeEach
  void createTopics() {
    kafka.createTopic(name, 2);
    kafka.createTopic(name + "_events", 2);
    hbase.createTable(name);
  }

  @Test
  void aComparatorThatStateWouldLoseStopsTheJob() {
    send(2);
    String query = pipeline("select k id, tally(s) v from e group by k", "", "");
    assertThat(job("Aggregates.Forgetful", 100, query).catchUp().failedWith(1))
        .contains("would lose its comparator");
  }

  @Test
  @Tag("slow")
  void resultsDoNotDependOnBatchesOrRestarts() {
    hbase.createTable(name + "_table");
    hbase.createTable(name + "_minutes");
    String pipelines =
        String.join(
            ", ",
            pipeline("select k id, %s from e group by k", "", ""),
            pipeline("select k id, %s from t group by k", "", "_table"),
            pipeline(
                "select string(minute(window.start)) id, %s from e group by window(ts, '1 minute')",
                ", \"emit\": \"update\"", "_minutes"));
    for (int[] step : new int[][] {{6, 4}, {60, 50}, {300, 100_000}}) {
      send(step[0]);
      job("Aggregates.Tally", step[1], pipelines).catchUp().succeeded();
      verify("", events, Item::k);
      verify("_table", table.values(), Item::k);
      verify("_minutes", events, item -> "" + item.second / 60);
    }
  }

  @Test
  void aChangedFunctionIsNoticed() {
    String query = pipeline("select k id, tally(s) v from e group by k", "", "");
    send(2);
    job("Aggregates.Tally", 100, query).catchUp().succeeded();
    assertThat(job("Aggregates.Letters", 100, query).catchUp().failedWith(1))
        .contains("The query has changed", "Aggregates.Letters(s)", "--discard-state");
    try {
      Aggregates.Tally.release = 2;
      assertThat(job("Aggregates.Tally", 100, query).catchUp().failedWith(1))
          .contains("Aggregates.Tally(s) as version 2 of struct<counts:map<string,int>>");
    } finally {
      Aggregates.Tally.release = 1;
    }
  }

  private void send(int count) {
    for (int i = 0; i < count; i++) {
      Item item =
          new Item(
              random.nextInt(12),
              "k" + random.nextInt(4),
              random.nextInt(200) - 50,
              "s".repeat(1 + random.nextInt(3)),
              events.size());
      events.add(item);
      kafka.send(name + "_events", "" + item.id, item.json());
      if (random.nextInt(4) == 0) {
        table.remove(item.id);
        post("" + item.id, "{\"op\": \"d\", \"before\": {\"id\": " + item.id + "}}");
      } else {
        table.put(item.id, item);
        post("" + item.id, "{\"op\": \"u\", \"after\": " + item.json() + "}");
      }
    }
    kafka.producer().flush();
  }

  private void verify(String suffix, Collection<Item> items, Function<Item, String> key) {
    Map<String, Map<String, String>> expected = new HashMap<>();
    items.stream()
        .collect(groupingBy(key))
        .forEach((id, group) -> expected.put(id, Map.of("f:v", model(group))));
    assertThat(hbase.textRows(name + suffix))
        .as("%s%s after %d records", name, suffix, events.size())
        .isEqualTo(expected);
  }

  private static String model(List<Item> group) {
    List<Long> top =
        group.stream().map(Item::n).distinct().sorted(Comparator.reverseOrder()).limit(2).toList();
    return "%s %s %d %d %d"
        .formatted(
            top,
            group.stream().collect(groupingBy(Item::s, TreeMap::new, counting())),
            group.stream().mapToLong(item -> item.n * item.n).sum(),
            top.get(0),
            group.stream().mapToInt(item -> item.s.length()).sum());
  }

  private static String pipeline(String sql, String more, String suffix) {
    return """
    {"sql": "%s"%s, "sinks": [{"type": "HBaseWrite", "dest": "#%s", "rowkey": "id"}]}\
    """
        .formatted(sql.formatted(CALLS), more, suffix);
  }

  private JobFixture job(String tally, int maxRecords, String pipelines) {
    return job(
        """
        "state": {"path": "state", "buckets": 2}, "batch": {"maxRecords": %d},
        "functions": [
          {"name": "top2", "class": "@Aggregates.TopTwo"}, {"name": "tally", "class": "@%s"},
          {"name": "squares", "class": "@Aggregates.Squares"}, {"name": "letters", "class": "@Aggregates.Letters"},
          {"name": "hive_max", "class": "org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax"}],
        "sources": [
          {"topic": "#", "table": "t", "format": "json", "cdc": "debezium", "key": ["id"],
           "columns": "id int, k string, n int, s string"},
          {"topic": "#_events", "table": "e", "format": "json", "columns": "k string, n int, s string, ts timestamp",
           "watermark": {"column": "ts", "delay": "10s"}}],
        "pipelines": [%s]\
        """
            .formatted(maxRecords, tally, pipelines)
            .replace("@", "dev.sluice.cli.functions."));
  }
}
