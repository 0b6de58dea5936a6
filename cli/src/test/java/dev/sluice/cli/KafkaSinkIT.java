package dev.sluice.cli;

import static dev.sluice.cli.JobFixture.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaSinkIT extends LiveCase {
  private static final String SOURCE =
      "\"sources\": [{\"topic\": \"#\", \"table\": \"events\", \"format\": \"json\", \"columns\": \"id int, v string\"}],";

  @Test
  void columnsSetTheKeyPartitionTimestampAndHeaders() throws Exception {
    kafka.createTopic(name, 1);
    kafka.createTopic(name + "_json", 3);
    kafka.createTopic(name + "_avro", 1);
    long time = System.currentTimeMillis() - 1000;
    ProducerRecord<byte[], byte[]> input =
        new ProducerRecord<>(name, 0, time, null, "{\"id\": 2, \"v\": \"é\"}".getBytes(UTF_8));
    input.headers().add("trace", "t1".getBytes(UTF_8));
    kafka.producer().send(input).get();
    String schema =
        "{\"type\": \"record\", \"name\": \"r\", \"fields\": [{\"name\": \"v\", \"type\": \"string\"}, {\"name\": \"id\", \"type\": \"long\"}]}";
    JobFixture job =
        job(
            SOURCE
                + """
                "pipelines": [
                 {"sql": "select `topic.headers` h, id % 3 p, id, v, `topic.timestamp` at from events",
                  "sinks": [{"type": "KafkaWrite", "dest": "#_json", "key": "id", "partition": "p", "timestamp": "at", "headers": "h"}]},
                 {"sql": "select id, v, map('from', v) h from events",
                  "sinks": [{"type": "KafkaWrite", "dest": "#_avro", "format": "avro", "schema": "r.avsc", "headers": "h"}]}]\
                """);
    job.write("r.avsc", schema);
    job.catchUp().succeeded();

    ConsumerRecord<byte[], byte[]> record = kafka.readAll(name + "_json").get(0);
    assertThat(
            List.of(
                text(record.key()),
                record.partition(),
                record.timestamp(),
                text(record.headers().lastHeader("trace").value())))
        .containsExactly("2", 2, time, "t1");
    assertThat(json(text(record.value())).fieldNames())
        .toIterable()
        .containsExactly("id", "v", "at");
    ConsumerRecord<byte[], byte[]> avro = kafka.readAll(name + "_avro").get(0);
    assertThat(
            new GenericDatumReader<>(new Schema.Parser().parse(schema))
                .read(null, DecoderFactory.get().binaryDecoder(avro.value(), null)))
        .hasToString("{\"v\": \"é\", \"id\": 2}");
    assertThat(text(avro.headers().lastHeader("from").value())).isEqualTo("é");
  }

  @ParameterizedTest
  @CsvSource({
    "stream, select id from events",
    "stream, select id from events distribute by v",
    "batch, select distinct id from events"
  })
  void exactlyOnceOutputIsNotRepeatedWhenItsBatchIsRedone(String scope, String sql) {
    kafka.createTopic(name, 3);
    kafka.createTopic(name + "_once", 2);
    kafka.createTopic(name + "_twice", 1);
    String members =
        SOURCE
            + """
            "pipelines": [
             {"scope": "%s", "sql": "%s", "sinks": [{"type": "KafkaWrite", "dest": "#_once", "format": "text", "delivery": "exactly-once"},
                                                    {"type": "KafkaWrite", "dest": "#_twice", "format": "text"}]},
             {"sql": "select id, %s p from events", "sinks": [{"type": "KafkaWrite", "dest": "#_twice", "partition": "p"}]}]\
            """;
    IntStream.range(0, 30)
        .forEach(id -> post("k" + id, "{\"id\": " + id + ", \"v\": \"" + id % 4 + "\"}"));
    kafka.producer().flush();

    assertThat(job(members.formatted(scope, sql, "99")).catchUp().failedWith(1))
        .contains("The partition is 99");
    IntStream.range(30, 40).forEach(id -> post("k" + id, "{\"id\": " + id + "}"));
    kafka.producer().flush();
    job("\"onError\": \"skip\", " + members.formatted(scope, sql, "99")).catchUp().succeeded();

    List<String> all = IntStream.range(0, 40).mapToObj(String::valueOf).toList();
    assertThat(values(name + "_once")).containsExactlyInAnyOrderElementsOf(all);
    assertThat(values(name + "_twice")).hasSize(70).containsAll(all);
  }

  @ParameterizedTest
  @CsvSource({"at-least-once", "exactly-once"})
  void theSmallRangesOfManyPartitionsShareTasksAndKeepTheirOrder(String delivery) {
    int cores = Runtime.getRuntime().availableProcessors();
    int keys = 10 * cores;
    kafka.createTopic(name, 4 * cores);
    kafka.createTopic(name + "_out", 1);
    IntStream.range(0, 20 * keys).forEach(id -> post("k" + id % keys, "{\"id\": " + id + "}"));
    kafka.producer().flush();
    job(SOURCE
            + """
            "pipelines": [{"sql": "select id, spark_partition_id() task from events",
                           "sinks": [{"type": "KafkaWrite", "dest": "#_out", "delivery": "%s"}]}]\
            """
                .formatted(delivery))
        .catchUp()
        .succeeded();

    var rows = values(name + "_out").stream().map(JobFixture::json).toList();
    assertThat(rows.stream().map(row -> row.get("task")).distinct()).hasSize(cores);
    assertThat(
            rows.stream()
                .map(row -> row.get("id").asInt())
                .collect(groupingBy(id -> id % keys))
                .values())
        .hasSize(keys)
        .allSatisfy(ids -> assertThat(ids).hasSize(20).doesNotHaveDuplicates().isSorted());
  }

  @Test
  void aShuffleKeepsEachKeysOrder() {
    kafka.createTopic(name, 2);
    kafka.createTopic(name + "_out", 1);
    IntStream.range(0, 200).forEach(id -> post("k" + id % 2, "{\"id\": " + id + "}"));
    kafka.producer().flush();
    job(SOURCE
            + """
            "pipelines": [{"sql": "select id from events distribute by id", "sinks": [{"type": "KafkaWrite", "dest": "#_out", "format": "text"}]}]\
            """)
        .catchUp()
        .succeeded();
    List<Integer> ids = values(name + "_out").stream().map(Integer::valueOf).toList();
    assertThat(ids.stream().filter(id -> id % 2 == 0).toList()).hasSize(100).isSorted();
    assertThat(ids.stream().filter(id -> id % 2 == 1).toList()).hasSize(100).isSorted();
  }

  @ParameterizedTest
  @CsvSource({"at-least-once, 4", "exactly-once, 0"})
  void aLoweredLimitCutsAFailedBatchAnewUnlessOutputIsExact(String delivery, long committed) {
    kafka.createTopic(name, 1);
    kafka.createTopic(name + "_out", 1);
    IntStream.range(0, 6).forEach(id -> send(id == 5 ? "bad" : "{\"id\": " + id + "}"));
    String members =
        "\"batch\": {\"maxRecords\": %d}, "
            + SOURCE
            + """
            "pipelines": [{"sql": "select id from events", "sinks": [{"type": "KafkaWrite", "dest": "#_out", "delivery": "%s"}]}]\
            """;

    job(members.formatted(100, delivery)).catchUp().failedWith(1);
    job(members.formatted(2, delivery)).catchUp().failedWith(1);

    assertThat(kafka.committed(name).values()).containsExactly(committed);
  }
}
