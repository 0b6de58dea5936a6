package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random changes in random order, against a model that applies them one by one. */
class GroupingPropertyIT extends LiveCase {
  private static final String SOURCES =
      """
      "batch": {"maxRecords": %d},
      "sources": [{"topic": "#", "table": "events", "columns": "op_type string, id string, a int, b int, at bigint"},
                  {"topic": "#_feed", "table": "feed", "cdc": "debezium", "key": "id", "columns": "id string, a int, b int"}],
      "pipelines": [%s]\
      """;
  private static final String EVENTS = "select op_type, id, a, b from events";
  private static final String BY_ID = "{\"fields\": [\"id\"]}";

  private record Change(long at, String id, char operation, Integer a, Integer b) {
    String event() {
      return "{\"op_type\": \"%s\", \"id\": \"%s\", \"a\": %s, \"b\": %s, \"at\": %d}"
          .formatted(operation, id, a, b, at);
    }

    /** A null {@code b} is left out, which makes the update partial. */
    String envelope() {
      String row =
          "{\"id\": \"%s\", \"a\": %s%s}".formatted(id, a, b == null ? "" : ", \"b\": " + b);
      return (operation == 'D'
              ? "{\"op\": \"d\", \"before\": %s}"
              : "{\"op\": \"u\", \"after\": %s}")
          .formatted(row);
    }
  }

  @Test
  void theLatestChangeWinsThoughItCameInAnEarlierBatch() {
    theLatestChangeWins(1, 24, 48);
  }

  @Tag("slow")
  @ParameterizedTest(name = "seed {0}, batches of {1}")
  @CsvSource({"2, 1, 14", "3, 100000, 600"})
  void theLatestChangeWins(int seed, int batchSize, int count) {
    Random random = new Random(seed);
    List<Change> inTime = changes(random, count);
    List<Change> arriving = new ArrayList<>(inTime);
    Collections.shuffle(arriving, random);
    arriving.forEach(change -> send(change, random.nextInt(3)));

    run(
        batchSize,
        toHBase("clear", EVENTS, BY_ID, ""),
        toHBase(
            "keep",
            EVENTS + " distribute by b",
            BY_ID,
            ", \"nulls\": \"keep\", \"delete\": \"row\""),
        toHBase("table", "select * from feed", BY_ID, ""));

    assertThat(model(arriving, "")).as("arrival order must matter").isNotEqualTo(model(inTime, ""));
    assertThat(hbase.textRows(name + "_clear")).isNotEmpty().isEqualTo(model(inTime, ""));
    assertThat(hbase.textRows(name + "_keep")).isEqualTo(model(inTime, "ab"));
    assertThat(hbase.textRows(name + "_table")).isEqualTo(model(inTime, "b"));
  }

  @Test
  void shuffleAndGlobalKeepEachKeysOrderWhateverTheTimestamps() {
    Random random = new Random(4);
    List<Change> arriving = changes(random, 80);
    Collections.shuffle(arriving, random);
    arriving.forEach(change -> send(change, Math.floorMod(change.id.hashCode(), 3)));

    run(
        50,
        toHBase("shuffle", EVENTS, "\"shuffle\"", ""),
        toHBase("global", EVENTS + " distribute by a sort by b", "\"global\"", ""),
        toKafka("spread", "\"shuffle\"", "at-least-once"));

    assertThat(hbase.textRows(name + "_shuffle")).isNotEmpty().isEqualTo(model(arriving, ""));
    assertThat(hbase.textRows(name + "_global")).isEqualTo(model(arriving, ""));
    assertThat(sent("spread")).isEqualTo(timesByKey(arriving.stream()));
  }

  @Tag("slow")
  @Test
  void aBatchsRecordsAreSentInTheOrderOfTheirTimestamps() {
    Random random = new Random(5);
    List<Change> arriving = changes(random, 200);
    Collections.shuffle(arriving, random);
    arriving.forEach(change -> send(change, random.nextInt(3)));

    run(1000, toKafka("plain", BY_ID, "at-least-once"), toKafka("once", BY_ID, "exactly-once"));

    Map<String, List<Long>> expected =
        timesByKey(arriving.stream().sorted(Comparator.comparing(Change::at)));
    assertThat(sent("plain")).isEqualTo(expected);
    assertThat(sent("once")).isEqualTo(expected);
  }

  /** A millisecond apart, in the order of time. */
  private List<Change> changes(Random random, int count) {
    List.of(name, name + "_feed").forEach(topic -> kafka.createTopic(topic, 3));
    long start = System.currentTimeMillis() - 60_000;
    List<Change> changes = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      changes.add(
          new Change(
              start + i,
              "k" + random.nextInt(2 + count / 10),
              "IUUD".charAt(random.nextInt(4)),
              random.nextInt(4) == 0 ? null : i,
              random.nextInt(3) == 0 ? null : -i));
    }
    return changes;
  }

  private void send(Change change, int partition) {
    Map.of(name, change.event(), name + "_feed", change.envelope())
        .forEach((topic, value) ->
            kafka
                .producer()
                .send(
                    new ProducerRecord<>(
                        topic, partition, change.at, null, value.getBytes(UTF_8))));
  }

  private void run(int batchSize, String... pipelines) {
    kafka.producer().flush();
    job(SOURCES.formatted(batchSize, String.join(",", pipelines))).catchUp().succeeded();
  }

  private String toHBase(String table, String sql, String grouping, String more) {
    hbase.createTable(name + "_" + table);
    return """
    {"sql": "%s", "grouping": %s,
     "sinks": [{"type": "HBaseWrite", "dest": "#_%s", "rowkey": "id", "encoding": "text"%s}]}\
    """
        .formatted(sql, grouping, table, more);
  }

  private String toKafka(String topic, String grouping, String delivery) {
    kafka.createTopic(name + "_" + topic, 2);
    return """
    {"sql": "select id, at from events", "grouping": %s,
     "sinks": [{"type": "KafkaWrite", "dest": "#_%s", "key": "id", "delivery": "%s"}]}\
    """
        .formatted(grouping, topic, delivery);
  }

  private Map<String, List<Long>> sent(String topic) {
    return values(name + "_" + topic).stream()
        .map(JobFixture::json)
        .collect(
            groupingBy(
                row -> row.get("id").asText(), mapping(row -> row.get("at").asLong(), toList())));
  }

  private static Map<String, List<Long>> timesByKey(Stream<Change> changes) {
    return changes.collect(groupingBy(Change::id, mapping(Change::at, toList())));
  }

  /** A null leaves the columns whose letters are in {@code kept}, and clears the others. */
  private static Map<String, Map<String, String>> model(List<Change> changes, String kept) {
    Map<String, Map<String, String>> table = new TreeMap<>();
    for (Change change : changes) {
      Map<String, String> row = table.computeIfAbsent(change.id, id -> new HashMap<>());
      for (String column : List.of("a", "b")) {
        Integer value = column.equals("a") ? change.a : change.b;
        if (change.operation == 'D' || (value == null && !kept.contains(column))) {
          row.remove("f:" + column);
        } else if (value != null) {
          row.put("f:" + column, value.toString());
        }
      }
    }
    table.values().removeIf(Map::isEmpty);
    return table;
  }
}
