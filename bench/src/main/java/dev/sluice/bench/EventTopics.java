package dev.sluice.bench;

import dev.sluice.sandbox.KafkaClient;
import java.time.Duration;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A topic of events, and beside it one of their replies. */
record EventTopics(KafkaClient kafka, String topic, int partitions, int replyToOneIn) {
  private static final long BEGAN = System.currentTimeMillis() - Duration.ofHours(1).toMillis();

  EventTopics create() {
    kafka.createTopic(topic, partitions);
    kafka.createTopic(topic + "-replies", partitions);
    return this;
  }

  void send(long from, long until) {
    for (long id = from; id < until; id++) {
      Event event = Event.of(id);
      send(topic, (int) (id % partitions), event, id);
      if (event.hasReply(replyToOneIn)) {
        send(topic + "-replies", (int) (id / replyToOneIn % partitions), event.reply(), id);
      }
    }
    kafka.producer().flush();
  }

  /** Closes every window of so many records. */
  void end(long records) {
    for (int partition = 0; partition < partitions; partition++) {
      send(topic, partition, Event.end(records), records);
      send(topic + "-replies", partition, Event.end(records), records);
    }
    kafka.producer().flush();
  }

  /**
   * Kafka's time is that of a producer that began an hour ago, and sent each record as it happened.
   */
  @SuppressWarnings(
      "FutureReturnValueIgnored") // The check of the output shows whether all arrived.
  void send(String to, int partition, Event event, long position) {
    kafka
        .producer()
        .send(new ProducerRecord<>(to, partition, BEGAN + position / 10, null, event.json()));
  }
}
