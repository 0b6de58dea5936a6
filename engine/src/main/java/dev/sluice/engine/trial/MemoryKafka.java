package dev.sluice.engine.trial;

import dev.sluice.core.Attempt;
import dev.sluice.sinks.kafka.KafkaOutput;
import java.util.Collection;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Keeps what is sent, in order. */
final class MemoryKafka extends Shared implements KafkaOutput {
  private static final long serialVersionUID = 1L;

  private final transient Queue<ProducerRecord<byte[], byte[]>> sent =
      new ConcurrentLinkedQueue<>();

  Collection<ProducerRecord<byte[], byte[]>> sent() {
    return sent;
  }

  @Override
  public Channel open(Attempt attempt, int origin) {
    return new Channel() {
      @Override
      public void send(ProducerRecord<byte[], byte[]> record, Callback callback) {
        sent.add(record);
      }

      @Override
      public int partitions(String topic) {
        return Integer.MAX_VALUE;
      }

      @Override
      public void flush() {}
    };
  }
}
