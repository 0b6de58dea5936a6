package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.sandbox.HBaseServer;
import dev.sluice.sandbox.KafkaServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Random orders, payments and account changes in Kafka, and jobs that run every kind of state on
 * them.
 */
final class StateWorkload {
  private static final String TOTALS = "count(*), sum(v), count(distinct v)";
  private static final String SESSION =
      "select concat_ws(' ', k, %s, %s) rk, concat_ws(' ', %s) cell from orders group by session_window(ts, '1500 milliseconds'), k"
          .formatted(millis("session_window.start"), millis("session_window.end"), TOTALS);
  private static final String JOIN =
      "select concat_ws(' ', o.id, p.id) rk, concat_ws(' ', o.v, p.k) cell from orders o %s join payments p"
          + " on p.v = o.id and p.ts between o.ts and o.ts + interval 4 seconds and p.k <> o.k";

  static final Map<String, String> QUERIES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry(
                  "tumbling",
                  "select concat_ws(' ', k, bigint(window.start)) rk, concat_ws(' ', "
                      + TOTALS
                      + ", min(v), percentile(v, 0.5), last(v)) cell from orders group by window(ts, '10 seconds'), k"),
              Map.entry(
                  "sliding",
                  "select concat_ws(' ', k, bigint(window.start)) rk, concat_ws(' ', "
                      + TOTALS
                      + ", max(v)) cell from orders group by k, window(ts, '15 seconds', '5 seconds') having count(*) > 1"),
              Map.entry(
                  "top",
                  "with counts as (select window, k, count(*) n from orders group by window(ts, '20 seconds'), k) select concat_ws(' ', bigint(window.start), r) rk, k cell from (select *, row_number() over (partition by window order by n desc, k) r from counts) where r <= 2"),
              Map.entry("sessions", SESSION),
              Map.entry("growing", SESSION),
              Map.entry(
                  "counted",
                  "select concat_ws(' ', k, count_window.start) rk, concat_ws(' ', "
                      + TOTALS
                      + ") cell from orders group by count_window(ts, 4, 2), k"),
              Map.entry(
                  "arrived",
                  "select concat_ws(' ', k, `topic.partition`, count_window.start) rk, concat_ws(' ', "
                      + TOTALS
                      + ") cell from orders group by count_window(3), k, `topic.partition`"),
              Map.entry(
                  "running",
                  "select k rk, concat_ws(' ', " + TOTALS + ") cell from orders group by k"),
              Map.entry("paid", JOIN.formatted("inner")),
              Map.entry("settled", JOIN.formatted("left")),
              Map.entry(
                  "teams",
                  "select team rk, concat_ws(' ', count(*), sum(score), count(distinct score), min(score), max(score)) cell from accounts where score > 10 group by team"),
              Map.entry(
                  "emails", "select email rk, concat_ws(' ', id, score) cell from accounts")));

  private static final int PARTITIONS = 3;

  private final KafkaServers kafka;
  private final HBaseServer hbase;
  private final Random random;
  private final String topics = JobFixture.unique("state");
  private final StateModel model = new StateModel();
  private long now = 1_700_000_000_000L;
  private int ids;

  StateWorkload(KafkaServers kafka, HBaseServer hbase, Random random) {
    this.kafka = kafka;
    this.hbase = hbase;
    this.random = random;
    List.of("orders", "payments", "accounts")
        .forEach(table -> kafka.createTopic(topics + table, PARTITIONS));
  }

  private static String millis(String time) {
    return "bigint(round(double(" + time + ") * 1000))";
  }

  /** Times are multiples of 100 ms, so that many fall on the very edge of a window or a bound. */
  void send(int orders) {
    for (int i = 0; i < orders; i++) {
      now += 100L * random.nextInt(4);
      int order = ++ids;
      event("orders", random.nextInt(PARTITIONS), order, random.nextInt(10), disordered());
      for (int payments = random.nextInt(3); payments > 0; payments--) {
        event(
            "payments",
            random.nextInt(PARTITIONS),
            ++ids,
            order - random.nextInt(2) * random.nextInt(40),
            disordered() + 1_500);
      }
      changeAccount();
    }
    kafka.producer().flush();
  }

  private long disordered() {
    return now - 100L * random.nextInt(random.nextInt(8) == 0 ? 150 : 30);
  }

  private void event(String table, int partition, int id, int value, long time) {
    String key = "k" + random.nextInt(6);
    model.add(table, partition, id, key, value, time);
    post(
        table,
        partition,
        "{\"id\": %d, \"k\": \"%s\", \"v\": %d, \"at\": \"%s\"}"
            .formatted(id, key, value, Instant.ofEpochMilli(time)));
  }

  /**
   * Emails pass from one account to another; some changes come twice, and none has a before image.
   */
  private void changeAccount() {
    int id = random.nextInt(25);
    String email = "e" + random.nextInt(40);
    boolean existed = model.accounts.remove(id) != null;
    String change = "{\"op\": \"d\", \"before\": {\"id\": " + id + "}}";
    if (model.accounts.values().stream().noneMatch(other -> other.email().equals(email))) {
      var account = new StateModel.Account("t" + random.nextInt(9), email, random.nextInt(30));
      model.accounts.put(id, account);
      change =
          "{\"op\": \"%s\", \"after\": {\"id\": %d, \"team\": \"%s\", \"email\": \"%s\", \"score\": %d}}"
              .formatted(existed ? "u" : "c", id, account.team(), email, account.score());
    }
    for (int copies = random.nextInt(10) == 0 ? 2 : 1; copies > 0; copies--) {
      post("accounts", id % PARTITIONS, change);
    }
  }

  private void post(String table, int partition, String value) {
    kafka
        .producer()
        .send(new ProducerRecord<>(topics + table, partition, null, value.getBytes(UTF_8)));
  }

  /** Creates the destinations of a job, and returns its name. */
  String newJob() {
    String name = JobFixture.unique("stateful");
    hbase.createTable(name);
    kafka.createTopic(name, 1);
    return name;
  }

  /**
   * Each pipeline writes its own column of one table. Unmatched and matched orders go to Kafka too.
   */
  JobFixture job(Path directory, String name, Collection<String> pipelines, int maxRecords) {
    String events =
        """
        "format": "json", "columns": "id int, k string, v int, at string", "computed": {"ts": "timestamp(at)"},
        "watermark": {"column": "ts", "delay": "%dms", "idleAfter": "1d"}\
        """
            .formatted(StateModel.DELAY);
    return JobFixture.live(
        directory,
        name,
        """
        "state": {"path": "state", "buckets": 3}, "batch": {"maxRecords": %1$d},
        "sources": [{"topic": "%2$sorders", "table": "orders", %3$s},
                    {"topic": "%2$spayments", "table": "payments", %3$s},
                    {"topic": "%2$saccounts", "table": "accounts", "format": "json", "cdc": "debezium", "key": ["id"],
                     "columns": "id int, team string, email string, score int"}],
        "pipelines": [%4$s]\
        """
            .formatted(
                maxRecords,
                topics,
                events,
                pipelines.stream()
                    .map(pipeline -> pipeline(name, pipeline))
                    .collect(joining(",\n"))));
  }

  private static String pipeline(String job, String name) {
    String toKafka =
        ", {\"type\": \"KafkaWrite\", \"dest\": \"" + job + "\", \"delivery\": \"exactly-once\"}";
    return """
    {"temp_table": "%s", "sql": "%s", %s
     "sinks": [{"type": "HBaseWrite", "dest": "%s", "rowkey": "rk"}%s]}\
    """
        .formatted(
            name,
            QUERIES.get(name).replace(" cell ", " `" + name + "` "),
            name.equals("growing") ? "\"emit\": \"update\"," : "",
            job,
            name.equals("settled") ? toKafka : "");
  }

  /**
   * Compares all that the job has written, its late records too, with the model. Returns the row
   * count.
   */
  int verify(Path directory, String name, Collection<String> pipelines) throws IOException {
    model.compute();
    Map<String, Map<String, String>> table = hbase.textRows(name);
    List<JsonNode> late = lateRecords(directory.resolve("state/late").resolve(name));
    for (String pipeline : pipelines) {
      Map<String, String> written = new TreeMap<>();
      table.forEach((key, cells) ->
          Optional.ofNullable(cells.get("f:" + pipeline))
              .ifPresent(cell -> written.put(key, cell)));
      assertThat(written).as(pipeline).isNotEmpty().isEqualTo(model.rows.get(pipeline));
      assertThat(
              late.stream()
                  .filter(letter -> letter.get("step").asText().endsWith("'" + pipeline + "'"))
                  .map(letter ->
                      letter.get("topic").asText().replace(topics, "")
                          + " "
                          + letter.get("partition")
                          + " "
                          + letter.get("offset"))
                  .collect(toSet()))
          .as("late for " + pipeline)
          .isEqualTo(model.late.getOrDefault(pipeline, Set.of()));
    }
    assertThat(late).isNotEmpty();
    assertThat(
            kafka.readAll(name).stream()
                .map(record -> JobFixture.json(LiveCase.text(record.value())).get("rk").asText())
                .sorted())
        .as("sent exactly once")
        .isEqualTo(List.copyOf(model.rows.get("settled").keySet()));
    return pipelines.stream().mapToInt(pipeline -> model.rows.get(pipeline).size()).sum();
  }

  private static List<JsonNode> lateRecords(Path directory) throws IOException {
    List<JsonNode> letters = new ArrayList<>();
    try (var files = Files.walk(directory)) {
      for (Path file :
          files.filter(path -> path.toString().matches(".*/\\d{4}-.*T\\d\\d/.*jsonl")).toList()) {
        Files.readAllLines(file).forEach(line -> letters.add(JobFixture.json(line)));
      }
    }
    return letters;
  }
}
