package dev.sluice.sinks.kafka;

import dev.sluice.core.Attempt;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.BadRecords;
import dev.sluice.core.HiddenColumns;
import dev.sluice.sinks.RowWriter;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Sends one task's rows, and checks the outcome of every send. */
public final class KafkaWriter implements RowWriter {
  private final String topic;
  private final HiddenColumns hidden;
  private final Function<InternalRow, ProducerRecord<byte[], byte[]>> records;
  private final KafkaOutput output;
  private final Attempt attempt;
  private final BadRecords bad;
  private final Queue<Failure> failures = new ConcurrentLinkedQueue<>();
  private KafkaOutput.@Nullable Channel channel;
  private int channelOrigin;
  private long written;

  private KafkaWriter(RecordBuilder builder, KafkaOutput output, Attempt attempt, BadRecords bad) {
    this.topic = builder.topic();
    this.hidden = builder.shape().hidden();
    this.records = builder.open();
    this.output = output;
    this.attempt = attempt;
    this.bad = bad;
  }

  public static RowWriter.Factory factory(RecordBuilder builder, KafkaOutput output) {
    return (attempt, bad) -> new KafkaWriter(builder, output, attempt, bad);
  }

  @Override
  public void write(InternalRow row) {
    int origin = hidden.origin(row);
    long offset = hidden.offset(row);
    ProducerRecord<byte[], byte[]> record = records.apply(row);
    KafkaOutput.Channel open = channel(output.unit(origin));
    Integer partition = record.partition();
    if (partition != null && partition >= open.partitions(topic)) {
      throw new BadRecordException(
          String.format(
              "The partition is %s, and topic '%s' has %s. Use pmod() to keep it in range.",
              partition, topic, open.partitions(topic)));
    }
    open.send(
        record,
        (sent, error) -> {
          if (error != null) {
            failures.add(new Failure(origin, offset, error));
          }
        });
    written++;
    checkSends();
  }

  @Override
  public long finish() {
    if (channel != null) {
      channel.flush();
      checkSends();
      // A redone batch skips what is committed, so its dead letters cannot wait.
      bad.flush();
      channel.commit();
      close();
    }
    return written;
  }

  @Override
  public void close() {
    if (channel != null) {
      channel.close();
      channel = null;
    }
  }

  private KafkaOutput.Channel channel(int origin) {
    if (channel == null || channelOrigin != origin) {
      finish();
      channel = output.open(attempt, origin);
      channelOrigin = origin;
    }
    return channel;
  }

  private void checkSends() {
    for (Failure failure = failures.poll(); failure != null; failure = failures.poll()) {
      Exception error = failure.error;
      if (!(error instanceof RecordTooLargeException)) {
        throw new KafkaException("Cannot write to topic '" + topic + "'", error);
      }
      written--;
      bad.reject(
          failure.origin,
          failure.offset,
          null,
          String.format(
              "The record is too large for topic '%s': %s Raise max.request.size and the topic's max.message.bytes, or shorten it in the query.",
              topic, error.getMessage()));
    }
  }

  private static final class Failure {
    final int origin;
    final long offset;
    final Exception error;

    Failure(int origin, long offset, Exception error) {
      this.origin = origin;
      this.offset = offset;
      this.error = error;
    }
  }
}
