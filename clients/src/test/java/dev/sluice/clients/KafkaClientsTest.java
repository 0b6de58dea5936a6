package dev.sluice.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;

class KafkaClientsTest {
  private static final Map<String, String> OLD_FILE =
      Map.of(
          "bootstrap.servers", "127.0.0.1:1",
          "group.id", "old",
          "enable.auto.commit", "true",
          "auto.offset.reset", "latest",
          "value.deserializer", "com.example.Missing",
          "acks", "0",
          "max.in.flight.requests.per.connection", "5",
          "request.timeout.ms", "300000",
          "max.poll.records", "7",
          "plugin.option", "kept");

  @Test
  void consumersNeverJoinCommitOrJump() {
    assertThat(KafkaClients.consumerSettings(OLD_FILE))
        .doesNotContainKeys("group.id", "acks")
        .containsEntry("enable.auto.commit", "false")
        .containsEntry("auto.offset.reset", "none")
        .containsEntry("value.deserializer", ByteArrayDeserializer.class)
        .containsEntry("isolation.level", "read_committed")
        .containsEntry("max.poll.records", "7")
        .containsEntry("plugin.option", "kept");
  }

  @Test
  void producersAreDurableAndOrderedWithoutIdempotence() {
    ProducerConfig config = new ProducerConfig(KafkaClients.producerSettings(OLD_FILE));

    assertThat(config.getString("acks")).isEqualTo("-1");
    assertThat(config.getBoolean("enable.idempotence")).isFalse();
    assertThat(config.getInt("max.in.flight.requests.per.connection")).isEqualTo(1);
    assertThat(config.originals()).doesNotContainKey("delivery.timeout.ms");
  }

  @Test
  void idempotenceMayBeTurnedOn() {
    ProducerConfig config =
        new ProducerConfig(KafkaClients.producerSettings(Map.of("enable.idempotence", "TRUE")));

    assertThat(config.getBoolean("enable.idempotence")).isTrue();
    assertThat(config.getInt("max.in.flight.requests.per.connection")).isEqualTo(5);
  }
}
