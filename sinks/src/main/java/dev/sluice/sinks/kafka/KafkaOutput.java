package dev.sluice.sinks.kafka;

import dev.sluice.core.Attempt;
import dev.sluice.core.Origins;
import java.io.Serializable;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A way to send records to one cluster. Sent to executors: holds settings only. */
public interface KafkaOutput extends Serializable {
  /** A channel for the rows that came from one origin. */
  Channel open(Attempt attempt, int origin);

  /** Rows share a channel for as long as this gives the same for their origins. */
  default int unit(int origin) {
    return origin;
  }

  /** This output with one channel for all of a task's rows. */
  default KafkaOutput asOneUnit() {
    KafkaOutput output = this;
    return new KafkaOutput() {
      @Override
      public Channel open(Attempt attempt, int origin) {
        return output.open(attempt, origin);
      }

      @Override
      public int unit(int origin) {
        return Origins.NONE;
      }
    };
  }

  /** One task's sends. */
  interface Channel extends AutoCloseable {
    /** Failures go to the callback, on any thread. */
    void send(ProducerRecord<byte[], byte[]> record, Callback callback);

    int partitions(String topic);

    /** Returns once every callback has run. */
    void flush();

    /** Makes what was sent visible, where it is not already. */
    default void commit() {}

    /** Gives up what is not committed. */
    @Override
    default void close() {}
  }
}
