package dev.sluice.sinks.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.clients.KafkaClients;
import dev.sluice.clients.PartitionReader;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** The compacted topic whose first partition holds each transactional id's {@link Progress}. */
final class ProgressTopic implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int FIRST_WINDOW = 1_000;

  private final Map<String, String> kafka;
  private final TopicPartition partition;

  ProgressTopic(Map<String, String> kafka, String topic) {
    this.kafka = new HashMap<>(kafka);
    this.partition = new TopicPartition(topic, 0);
  }

  ProducerRecord<byte[], byte[]> marker(String id, Progress progress) {
    return new ProducerRecord<>(
        partition.topic(), partition.partition(), id.getBytes(UTF_8), progress.toBytes());
  }

  /**
   * The id's last committed marker, sought from the end backwards. The caller has fenced the id, so
   * each of its markers is decided. Reading committed data only as far as the last of them avoids
   * waiting for the open transactions of others.
   */
  Progress read(String id) {
    Map<String, String> everything = isolated("read_uncommitted");
    Set<TopicPartition> only = Collections.singleton(partition);
    long beginning;
    long until;
    try (Consumer<byte[], byte[]> consumer = KafkaClients.newConsumer(everything)) {
      beginning = consumer.beginningOffsets(only).getOrDefault(partition, 0L);
      until = consumer.endOffsets(only).getOrDefault(partition, 0L);
    }
    for (long window = FIRST_WINDOW; until > beginning; window *= 8) {
      long from = Math.max(beginning, until - window);
      Optional<ConsumerRecord<byte[], byte[]>> committed =
          last(everything, id, from, until)
              .flatMap(sent -> last(isolated("read_committed"), id, from, sent.offset() + 1));
      if (committed.isPresent()) {
        return Progress.parse(committed.get().value(), partition.topic());
      }
      until = from;
    }
    return Progress.NONE;
  }

  private Optional<ConsumerRecord<byte[], byte[]>> last(
      Map<String, String> settings, String id, long from, long until) {
    byte[] key = id.getBytes(UTF_8);
    ConsumerRecord<byte[], byte[]> last = null;
    try (PartitionReader reader = PartitionReader.open(settings, partition, "", from, until)) {
      for (ConsumerRecord<byte[], byte[]> record = reader.next();
          record != null;
          record = reader.next()) {
        if (Arrays.equals(key, record.key())) {
          last = record;
        }
      }
    }
    return Optional.ofNullable(last);
  }

  private Map<String, String> isolated(String level) {
    Map<String, String> settings = new HashMap<>(kafka);
    settings.put("isolation.level", level);
    return settings;
  }
}
