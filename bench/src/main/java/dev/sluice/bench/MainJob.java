package dev.sluice.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.Change;
import dev.sluice.bench.orders.History;
import dev.sluice.bench.orders.Order;
import dev.sluice.bench.orders.Query;
import dev.sluice.bench.orders.TableModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The job of the compatibility cases: Avro changes and a lookup, to three tables and two topics.
 */
record MainJob(Run run) {
  static final int RECORDS = 15_000;
  private static final int PARTITIONS = 3;
  private static final ObjectMapper JSON = new ObjectMapper();

  static MainJob loaded(Servers servers) throws IOException {
    return reading(servers, servers.topic(History.DELETES, RECORDS, PARTITIONS));
  }

  /** For a case that calls {@link #send} itself. */
  static MainJob withEmptyTopic(Servers servers) throws IOException {
    String topic = "orders-" + System.currentTimeMillis();
    servers.kafka().createTopic(topic, PARTITIONS);
    return reading(servers, topic);
  }

  private static MainJob reading(Servers servers, String topic) throws IOException {
    Run run = Run.create("compat", servers, topic);
    for (String suffix : List.of("_shuffled", "_stamped", "_offsets")) {
      servers.hbase().createTable(run.name() + suffix);
    }
    servers.kafka().createTopic(run.name() + "_changes", 2);
    servers.kafka().createTopic(run.name() + "_counts", 1);
    return new MainJob(run);
  }

  void send(int from, int until) {
    List<Change> changes = new ArrayList<>();
    History.DELETES.replay(until, changes::add);
    changes
        .subList(from, until)
        .forEach(change -> run.servers().send(run.topic(), change, AvroOrders.encode(change)));
    run.servers().kafka().producer().flush();
  }

  boolean isCaughtUp() {
    var kafka = run.servers().kafka();
    return kafka.committed(run.name()).equals(kafka.endOffsets(run.topic()));
  }

  /** Writes the job's files, and returns {@code run JOB --until-caught-up}. */
  List<String> arguments(Consumer<ObjectNode> edit) throws IOException {
    List<String> arguments = run.sluiceArguments("compatibility");
    JobEdits.apply(run, edit);
    return arguments;
  }

  void runAndCheck(Submitter spark, Consumer<ObjectNode> edit)
      throws IOException, InterruptedException {
    spark.submit(run, arguments(edit));
    check();
  }

  /** Compares all that the job has left with the model. */
  void check() throws IOException {
    TableModel table = new TableModel(History.DELETES, RECORDS, Query.LOOKUP);
    for (String suffix : List.of("", "_shuffled", "_stamped")) {
      table.check(run.servers().hbase(), run.name() + suffix);
    }
    checkChanges();
    checkCounts();
    run.checkCommitted();
  }

  /** Each order's inserts and updates, joined, once each and in order. */
  private void checkChanges() throws IOException {
    Map<String, List<JsonNode>> expected = new HashMap<>();
    History.DELETES.replay(
        RECORDS,
        change -> {
          Order order = change.after();
          if (order != null) {
            var value =
                Map.of("id", order.id(), "status", order.status(), "name", order.customer().name());
            expected
                .computeIfAbsent(order.id(), id -> new ArrayList<>())
                .add(JSON.valueToTree(value));
          }
        });
    Map<String, List<JsonNode>> actual = valuesByKey("_changes");
    requireEqual("The number of keys sent", actual.size(), expected.size());
    expected.forEach((id, values) ->
        requireEqual("What was sent for " + id, actual.getOrDefault(id, List.of()), values));
  }

  /** The counts of all batches add up to the whole history's. */
  private void checkCounts() throws IOException {
    Map<String, Integer> expected = new HashMap<>();
    History.DELETES.replay(RECORDS, change -> expected.merge(change.operation(), 1, Integer::sum));
    Map<String, Integer> actual = new HashMap<>();
    valuesByKey("_counts")
        .forEach((kind, counts) ->
            actual.put(kind, counts.stream().mapToInt(c -> c.path("changes").asInt()).sum()));
    requireEqual("The count by operation", actual, expected);
  }

  private Map<String, List<JsonNode>> valuesByKey(String suffix) throws IOException {
    Map<String, List<JsonNode>> values = new HashMap<>();
    for (var record : run.servers().kafka().readAll(run.name() + suffix)) {
      values
          .computeIfAbsent(Bytes.toString(record.key()), key -> new ArrayList<>())
          .add(JSON.readTree(record.value()));
    }
    return values;
  }

  private static void requireEqual(String what, Object actual, Object expected) {
    if (!actual.equals(expected)) {
      throw new IllegalStateException(what + " is " + actual + ", not " + expected);
    }
  }
}
