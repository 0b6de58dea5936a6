package dev.sluice.clients;

import dev.sluice.conf.OutageException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads ranges of a partition, for one thread at a time. What it fetched beyond the end of one
 * range is kept for the range that follows.
 */
public final class PartitionReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(500);
  private static final Duration STALL = Duration.ofSeconds(20);

  private final Map<String, String> kafka;
  private final Consumer<byte[], byte[]> consumer;
  private TopicPartition partition;
  private String topicId = "";
  private List<ConsumerRecord<byte[], byte[]>> fetched = Collections.emptyList();
  private int index;

  /** The consumer's position: every record below it has been handed out, or is in fetched. */
  private long fetchedUntil = -1;

  private long until = -1;
  private boolean broken;

  PartitionReader(Map<String, String> kafka, TopicPartition partition) {
    this.kafka = kafka;
    this.partition = partition;
    this.consumer = KafkaClients.newConsumer(kafka);
  }

  /**
   * Borrows a reader of {@code [from, until)} from this JVM's pool; closing gives it back. The
   * topic's id keeps data fetched from a deleted topic apart from its successor's.
   */
  public static PartitionReader open(
      Map<String, String> kafka, TopicPartition partition, String topicId, long from, long until) {
    PartitionReader reader = ReaderPool.SHARED.take(kafka, partition, from);
    if (!reader.continuesAt(partition, from) || !reader.topicId.equals(topicId)) {
      reader.moveTo(partition, from);
    }
    reader.topicId = topicId;
    reader.until = until;
    return reader;
  }

  /** The next record, or null at the end of the range. */
  public @Nullable ConsumerRecord<byte[], byte[]> next() {
    if (index == fetched.size() && !fetch()) {
      return null;
    }
    ConsumerRecord<byte[], byte[]> record = fetched.get(index);
    if (record.offset() >= until) {
      return null;
    }
    index++;
    return record;
  }

  /**
   * Polls until there are records or the position has reached the range's end. Only the position
   * can tell: markers, aborted records and compaction use up offsets without yielding records.
   */
  private boolean fetch() {
    broken = true;
    fetched = Collections.emptyList();
    index = 0;
    long lastProgress = System.nanoTime();
    while (fetched.isEmpty() && fetchedUntil < until) {
      fetched = consumer.poll(POLL).records(partition);
      long position = consumer.position(partition);
      if (position > fetchedUntil) {
        lastProgress = System.nanoTime();
      } else if (System.nanoTime() - lastProgress > STALL.toNanos()) {
        throw new OutageException(
            String.format(
                "Kafka sent nothing of %s at offset %s for %s s",
                partition, position, STALL.toMillis() / 1000),
            null);
      }
      fetchedUntil = position;
    }
    broken = false;
    return !fetched.isEmpty();
  }

  private void moveTo(TopicPartition target, long offset) {
    // Unassigning drops what the client has buffered, which a seek to the same offset would keep.
    consumer.assign(Collections.emptyList());
    consumer.assign(Collections.singletonList(target));
    consumer.seek(target, offset);
    partition = target;
    fetched = Collections.emptyList();
    index = 0;
    fetchedUntil = offset;
  }

  boolean connectsWith(Map<String, String> settings) {
    return kafka.equals(settings);
  }

  boolean isOn(TopicPartition target) {
    return partition.equals(target);
  }

  /** Whether the last range was read to its end, and ended at {@code offset}. */
  boolean continuesAt(TopicPartition target, long offset) {
    long next = index < fetched.size() ? fetched.get(index).offset() : fetchedUntil;
    return isOn(target) && until == offset && next >= offset;
  }

  void disconnect() {
    // An interrupted task would otherwise fail here, hiding its real failure.
    boolean interrupted = Thread.interrupted();
    consumer.close(Duration.ZERO);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Gives the reader back. Call it once. */
  @Override
  public void close() {
    if (broken) {
      disconnect();
    } else {
      ReaderPool.SHARED.giveBack(this);
    }
  }
}
