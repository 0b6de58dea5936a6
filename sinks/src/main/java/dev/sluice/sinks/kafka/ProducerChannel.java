package dev.sluice.sinks.kafka;

import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InterruptException;

/**
 * Sends through a producer, and waits for its own sends alone. The producer's flush would wait for
 * other tasks' too, and for ever once a batch that was split has expired.
 */
class ProducerChannel implements KafkaOutput.Channel {
  private final Producer<byte[], byte[]> producer;
  private final Semaphore answered = new Semaphore(0);
  private int unanswered;

  ProducerChannel(Producer<byte[], byte[]> producer) {
    this.producer = producer;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public void send(ProducerRecord<byte[], byte[]> record, Callback callback) {
    producer.send(
        record,
        (sent, error) -> {
          callback.onCompletion(sent, error);
          answered.release();
        });
    unanswered++;
  }

  @Override
  public int partitions(String topic) {
    return producer.partitionsFor(topic).size();
  }

  @Override
  public void flush() {
    try {
      answered.acquire(unanswered);
      unanswered = 0;
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }
}
