package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadRecordsIT extends LiveCase {
  private static final List<String> MESSAGES =
      List.of(
          "{\"id\": \"a\", \"n\": 1, \"op_type\": \"I\"}",
          "{\"id\": \"b\", \"n\": \"many\", \"op_type\": \"I\"}",
          "{\"n\": 3, \"op_type\": \"I\"}",
          "{\"id\": \"d\", \"n\": 4, \"op_type\": \"T\"}",
          "{\"id\": \"e\", \"n\": 11000000, \"op_type\": \"I\"}",
          "{\"id\": \"f\", \"n\": 2, \"op_type\": \"I\"}");
  private static final Map<String, Map<String, String>> GOOD =
      Map.of("a", Map.of("f:v", "x"), "f", Map.of("f:v", "xx"));

  @BeforeEach
  void sendMessages() throws Exception {
    kafka.createTopic(name, 1);
    hbase.createTable(name);
    for (String message : MESSAGES) {
      ProducerRecord<byte[], byte[]> record =
          new ProducerRecord<>(name, "key".getBytes(UTF_8), message.getBytes(UTF_8));
      record.headers().add("trace", "t".getBytes(UTF_8));
      kafka.producer().send(record).get();
    }
  }

  @Test
  void byDefaultAnUndecodableRecordStopsTheJobAndNothingIsLost() {
    assertThat(toHBase("\"fail\"").catchUp().failedWith(1))
        .contains(
            "topic " + name + ", partition 0, offset 1", "'n'", "many", "--skip " + name + ":0=1");
    assertThat(kafka.committed(name).getOrDefault(new TopicPartition(name, 0), 0L)).isZero();

    toHBase("\"skip\"").catchUp().succeeded();
    assertThat(hbase.textRows(name)).isEqualTo(GOOD);
    assertThat(kafka.committed(name)).containsValue(6L);
  }

  @Test
  void aDeadLetterTopicKeepsTheRecordWithItsPositionAndReason() {
    kafka.createTopic(name + "_dead", 1);
    toHBase("{\"deadLetter\": \"#_dead\"}").catchUp().succeeded();

    assertThat(hbase.textRows(name)).isEqualTo(GOOD);
    assertThat(values(name + "_dead")).containsExactlyInAnyOrderElementsOf(MESSAGES.subList(1, 5));
    List<String> reasons =
        List.of("", "many", "row key 'id' is null", "'T', not I, U or D", "11000000 bytes");
    for (ConsumerRecord<byte[], byte[]> letter : kafka.readAll(name + "_dead")) {
      int offset = MESSAGES.indexOf(text(letter.value()));
      assertThat(
              List.of(
                  text(letter.key()),
                  header(letter, "trace"),
                  header(letter, "sluice.topic"),
                  header(letter, "sluice.offset")))
          .containsExactly("key", "t", name, "" + offset);
      assertThat(header(letter, "sluice.reason")).contains(reasons.get(offset));
    }
  }

  @Test
  void aDeadLetterDirectoryDoesToo() throws IOException {
    toHBase("{\"deadLetter\": \"./dead\"}").catchUp().succeeded();

    List<JsonNode> letters = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory.resolve("dead"))) {
      for (Path file : files.toList()) {
        Files.readAllLines(file).forEach(line -> letters.add(JobFixture.json(line)));
      }
    }
    assertThat(letters)
        .extracting(letter -> letter.get("offset").asInt())
        .containsExactlyInAnyOrder(1, 2, 3, 4);
    for (JsonNode letter : letters) {
      assertThat(text(letter.get("value").binaryValue()))
          .isEqualTo(MESSAGES.get(letter.get("offset").asInt()));
      assertThat(text(letter.get("key").binaryValue())).isEqualTo("key");
      assertThat(letter.at("/headers/0/key").asText()).isEqualTo("trace");
    }
  }

  @Test
  void aDeadLetterThatCannotBeKeptBlocksTheCommit() {
    // A compacted topic refuses a record with no key.
    kafka.createTopic(name + "_dead", 1, Map.of("cleanup.policy", "compact"));
    send("not JSON");
    assertThat(toHBase("{\"deadLetter\": \"#_dead\"}").catchUp().failedWith(1))
        .contains("dead letter", name + "_dead");
    assertThat(kafka.committed(name).getOrDefault(new TopicPartition(name, 0), 0L)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"at-least-once", "exactly-once"})
  void aRecordTooLargeForKafkaIsBadAndEachStepHasItsOwnPolicy(String delivery) {
    kafka.createTopic(name + "_out", 1);
    kafka.createTopic(name + "_dead", 1);
    job("""
    "sources": [{"topic": "#", "table": "events", "format": "json", "columns": "n int", "onError": "skip"}],
    "pipelines": [{"sql": "select repeat('x', n) v from events", "sinks": [
      {"type": "KafkaWrite", "dest": "#_out", "format": "text", "delivery": "%s", "onError": {"deadLetter": "#_dead"}}]}]\
    """
            .formatted(delivery))
        .catchUp()
        .succeeded();
    assertThat(values(name + "_out")).containsExactly("x", "xxx", "xxxx", "xx");
    assertThat(values(name + "_dead")).containsExactly(MESSAGES.get(4));
  }

  private JobFixture toHBase(String onError) {
    return job(
        """
        "onError": %s,
        "sources": [{"topic": "#", "table": "events", "format": "json", "columns": "id string, n int, op_type string"}],
        "pipelines": [{"sql": "select id, repeat('x', n) v, op_type from events",
                       "sinks": [{"type": "HBaseWrite", "dest": "#", "rowkey": "id"}]}]\
        """
            .formatted(onError));
  }

  private static String header(ConsumerRecord<byte[], byte[]> record, String key) {
    return text(record.headers().lastHeader(key).value());
  }
}
