package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sandbox.HBaseServer;
import dev.sluice.sandbox.KafkaServers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Numbered changes, a job that writes them to HBase and twice to Kafka, and the model of all three.
 */
final class CrashWorkload {
  private static final int KEYS = 3_000;

  final String name = JobFixture.unique("crash");
  private final KafkaServers kafka;
  private final HBaseServer hbase;
  private final Path directory;
  private final String store;
  private final Random random;
  private final Map<String, Map<String, String>> model = new TreeMap<>();
  private int sent;

  CrashWorkload(
      KafkaServers kafka, HBaseServer hbase, Path directory, String store, Random random) {
    this.kafka = kafka;
    this.hbase = hbase;
    this.directory = directory;
    this.store = store;
    this.random = random;
    List.of("", "_once", "_at_least").forEach(topic -> kafka.createTopic(name + topic, 3));
    List.of("", "_labels", "_offsets").forEach(table -> hbase.createTable(name + table));
    hbase.put(name + "_labels", "0", Map.of("f:label", "zero".getBytes(UTF_8)));
  }

  JobFixture job(int batchSize, String retryFor) {
    String offsets =
        Map.of("kafka", "", "hbase", "\"table\": \"#_offsets\"", "file", "\"path\": \"offsets\"")
            .get(store);
    return new JobFixture(
        directory,
        """
        {"name": "#", "kafka": {"bootstrap.servers": "%s"},
         "hbase": {"hbase.zookeeper.quorum": "%s", "hbase.client.retries.number": 2},
         "batch": {"maxRecords": %d, "retryFor": "%s"}, "offsets": {"store": "%s", %s},
         "sources": [{"topic": "#", "table": "events", "format": "json", "columns": "id string, n int, kind string, op_type string"}],
         "tables": [{"type": "hbase", "name": "labels", "table": "#_labels", "columns": "rowkey string, label string"}],
         "pipelines": [
          {"sql": "select id, n from events", "sinks": [
            {"type": "KafkaWrite", "dest": "#_once", "key": "id", "format": "text", "delivery": "exactly-once"},
            {"type": "KafkaWrite", "dest": "#_at_least", "key": "id", "format": "text"}]},
          {"sql": "select id, n, label, op_type from events left join labels on rowkey = kind",
           "sinks": [{"type": "HBaseWrite", "dest": "#", "rowkey": "id", "encoding": "text"}]}]}\
        """
            .formatted(
                kafka.bootstrapServers(), hbase.quorum(), batchSize, retryFor, store, offsets)
            .replace("#", name));
  }

  void send(int count) throws Exception {
    List<Future<?>> acknowledged = new ArrayList<>();
    for (int i = 0; i < count; i++, sent++) {
      String id = "k" + random.nextInt(KEYS);
      boolean deletes = random.nextInt(4) == 0;
      int kind = random.nextInt(2);
      String event =
          "{\"id\": \"%s\", \"n\": %d, \"kind\": \"%d\", \"op_type\": \"%s\"}"
              .formatted(id, sent, kind, deletes ? "D" : "U");
      acknowledged.add(
          kafka
              .producer()
              .send(new ProducerRecord<>(name, id.getBytes(UTF_8), event.getBytes(UTF_8))));
      model.remove(id);
      if (!deletes) {
        model.put(
            id, kind == 0 ? Map.of("f:n", "" + sent, "f:label", "zero") : Map.of("f:n", "" + sent));
      }
    }
    for (Future<?> record : acknowledged) {
      record.get();
    }
  }

  /** Catches up in this JVM and checks every output. Returns how many records came out twice. */
  int finishAndVerify() {
    job(20_000, "5m").catchUp().succeeded();

    assertThat(hbase.textRows(name)).isEqualTo(model);
    List<Integer> all = IntStream.range(0, sent).boxed().toList();
    List<Integer> atLeastOnce = numbers("_at_least");
    assertThat(atLeastOnce.stream().distinct().toList()).as("at least once").isEqualTo(all);
    assertThat(numbers("_once")).as("exactly once").isEqualTo(all);
    return atLeastOnce.size() - sent;
  }

  private List<Integer> numbers(String topic) {
    return kafka.readAll(name + topic).stream()
        .map(record -> Integer.valueOf(new String(record.value(), UTF_8)))
        .sorted()
        .toList();
  }
}
