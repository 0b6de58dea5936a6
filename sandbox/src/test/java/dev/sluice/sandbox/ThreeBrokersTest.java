package dev.sluice.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;

class ThreeBrokersTest {
  @Test
  void aPartitionOutlivesItsLeader() {
    try (Sandbox sandbox = Sandbox.builder().brokers(3).start()) {
      KafkaServers kafka = sandbox.kafka();
      kafka.createTopic("replicated", 1);
      kafka.send("replicated", null, "before");
      int leader = kafka.leader("replicated", 0);

      kafka.kill(leader);
      kafka.send("replicated", null, "after");

      assertThat(kafka.leader("replicated", 0)).isNotEqualTo(leader);
      assertThat(kafka.readAll("replicated"))
          .extracting(record -> Bytes.toString(record.value()))
          .containsExactly("before", "after");
    }
  }
}
