package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.conf.Job;
import dev.sluice.conf.JobFile;
import dev.sluice.conf.OffsetsConf.Store;
import dev.sluice.offsets.CommitRecord;
import dev.sluice.offsets.JobOffsets;
import dev.sluice.sandbox.HBaseServer;
import dev.sluice.sandbox.KafkaServers;
import dev.sluice.sandbox.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** A job of one text topic, both named alike, whose settings a test changes as it goes. */
final class LoopFixture {
  static final String OFFSETS_TABLE = "loop_offsets";

  final String name = JobFixture.unique("loop");
  final KafkaServers kafka;
  final ObjectNode json = JobFixture.JSON.createObjectNode();
  private final Path directory;

  LoopFixture(Path directory, Store store) {
    this(directory, store, Sandbox.shared().startBoth().kafka());
  }

  LoopFixture(Path directory, Store store, KafkaServers kafka) {
    this.directory = directory;
    this.kafka = kafka;
    json.put("name", name);
    json.putPOJO("kafka", kafka.properties());
    json.set("hbase", JobFixture.JSON.valueToTree(hbase().properties()));
    json.putObject("batch").put("interval", "100ms").put("retryFor", "20s");
    json.putArray("sources").addObject().put("topic", name).put("table", "t").put("format", "text");
    pipeline("select value from t", "{\"type\": \"Console\"}");
    store(store);
  }

  static HBaseServer hbase() {
    return Sandbox.shared().hbase();
  }

  LoopFixture store(Store store) {
    ObjectNode offsets = json.putObject("offsets").put("store", store.name());
    if (store == Store.FILE) {
      offsets.put("path", directory.resolve("offsets").toString());
    } else if (store == Store.HBASE) {
      offsets.put("table", OFFSETS_TABLE);
      if (!hbase().hasTable(OFFSETS_TABLE)) {
        hbase().createTable(OFFSETS_TABLE);
      }
    }
    return this;
  }

  LoopFixture set(String section, String key, Object value) {
    json.withObjectProperty(section).putPOJO(key, value);
    return this;
  }

  LoopFixture pipeline(String sql, String sink) {
    json.putArray("pipelines")
        .addObject()
        .put("sql", sql)
        .putArray("sinks")
        .add(JobFixture.json(sink));
    return this;
  }

  ObjectNode addSource(String topic, String table) {
    ObjectNode source = json.withArrayProperty("sources").addObject();
    return source.put("topic", topic).put("table", table).put("format", "text");
  }

  LoopFixture topic(int partitions) {
    kafka.createTopic(name, partitions);
    return this;
  }

  Job job() {
    return JobFile.parse(json.toString());
  }

  /** The job as a file, for the command line. */
  JobFixture file() {
    try {
      return new JobFixture(Files.createTempDirectory(directory, "job"), json.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JobOffsets offsets() {
    Job job = job();
    return new JobOffsets(job, job.sources());
  }

  CommitRecord stored() {
    try (JobOffsets offsets = offsets()) {
      return offsets.store().read().orElseThrow();
    }
  }

  /** The stored offsets, spelled {@code 0=3,1=5}. */
  String position() {
    return stored().offsets().toString().replace(name + ":", "");
  }

  /** What Kafka's own tools see of the job in one partition; -1 for nothing. */
  long inGroup(int partition) {
    Map<TopicPartition, Long> committed = kafka.committed(name);
    return committed.getOrDefault(new TopicPartition(name, partition), -1L);
  }

  void send(int partition, List<String> values) {
    values.forEach(value -> send(name, partition, System.currentTimeMillis(), value));
    kafka.producer().flush();
  }

  /** Does not wait: flush the producer afterwards. */
  void send(String topic, int partition, long time, String value) {
    kafka
        .producer()
        .send(new ProducerRecord<>(topic, partition, time, null, value.getBytes(UTF_8)));
  }

  static List<String> numbers(int from, int until) {
    return IntStream.range(from, until).mapToObj(String::valueOf).toList();
  }
}
