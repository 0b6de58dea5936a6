package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.sandbox.HBaseServer;
import dev.sluice.sandbox.KafkaServers;
import dev.sluice.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.io.TempDir;

/** A test on the shared sandbox. In a job's text, {@code #} stands for the test's own name. */
abstract class LiveCase {
  final KafkaServers kafka = Sandbox.shared().startBoth().kafka();
  final HBaseServer hbase = Sandbox.shared().hbase();
  final String name = JobFixture.unique("case");

  @TempDir Path directory;

  JobFixture job(String members) {
    return JobFixture.live(directory, name, members.replace("#", name));
  }

  /** Sends to the topic of the test's name without waiting. Call {@code flush} on the producer. */
  void post(String key, String value) {
    kafka
        .producer()
        .send(
            new ProducerRecord<>(
                name,
                key == null ? null : key.getBytes(UTF_8),
                value == null ? null : value.getBytes(UTF_8)));
  }

  void send(String... values) {
    for (String value : values) {
      kafka.send(name, null, value);
    }
  }

  /** A topic's values as text, by partition and offset. */
  List<String> values(String topic) {
    return kafka.readAll(topic).stream().map(record -> text(record.value())).toList();
  }

  static String text(byte[] bytes) {
    return bytes == null ? null : new String(bytes, UTF_8);
  }
}
