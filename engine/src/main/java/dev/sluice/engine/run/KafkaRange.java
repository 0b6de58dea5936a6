package dev.sluice.engine.run;

import dev.sluice.clients.PartitionReader;
import dev.sluice.conf.OutageException;
import dev.sluice.core.Message;
import dev.sluice.core.MessageRange;
import dev.sluice.offsets.Partition;
import java.util.Arrays;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The offsets {@code [from, until)} of a partition. Sent to executors: holds settings only. */
final class KafkaRange implements MessageRange {
  private static final long serialVersionUID = 1L;

  private final Map<String, String> kafka;
  private final TopicPartition partition;
  private final String topicId;
  private final long from;
  private final long until;
  private final long[] skipped;

  /** {@code skipped} holds the offsets to leave out, sorted. */
  KafkaRange(
      Map<String, String> kafka, Partition partition, long from, long until, long[] skipped) {
    this.kafka = kafka;
    this.partition = partition.inKafka();
    this.topicId = partition.topic().id();
    this.from = from;
    this.until = until;
    this.skipped = skipped;
  }

  @Override
  public int partition() {
    return partition.partition();
  }

  @Override
  public long size() {
    return until - from;
  }

  @Override
  public long until() {
    return until;
  }

  @Override
  public Reader open() {
    return new Pass(PartitionReader.open(kafka, partition, topicId, from, until), skipped);
  }

  @Override
  public Message fetch(long offset) {
    try (PartitionReader reader =
        PartitionReader.open(kafka, partition, topicId, offset, offset + 1)) {
      ConsumerRecord<byte[], byte[]> record = reader.next();
      if (record == null) {
        // The next attempt will not meet this record at all.
        throw new OutageException(
            "Offset " + offset + " of " + partition + " was compacted during the batch", null);
      }
      return new KafkaMessage(record);
    }
  }

  @Override
  public String toString() {
    return partition + "[" + from + "," + until + ")";
  }

  private static final class Pass implements Reader {
    private final long[] skipped;
    private @Nullable PartitionReader records;

    Pass(PartitionReader records, long[] skipped) {
      this.records = records;
      this.skipped = skipped;
    }

    @Override
    public @Nullable Message next() {
      PartitionReader open = records;
      ConsumerRecord<byte[], byte[]> record = open == null ? null : open.next();
      if (record == null) {
        close();
        return null;
      }
      boolean skip = skipped.length > 0 && Arrays.binarySearch(skipped, record.offset()) >= 0;
      return skip ? next() : new KafkaMessage(record);
    }

    @Override
    public void close() {
      PartitionReader open = records;
      records = null;
      if (open != null) {
        open.close();
      }
    }
  }
}
