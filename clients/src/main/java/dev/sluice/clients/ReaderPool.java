package dev.sluice.clients;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Idle readers, most recently used first. Each stays on its partition while there is room. */
final class ReaderPool {
  /** An idle reader holds a few megabytes of prefetched data, so the heap bounds their number. */
  static final ReaderPool SHARED =
      new ReaderPool((int) Math.max(8, Math.min(64, Runtime.getRuntime().maxMemory() >> 26)));

  private final int capacity;
  private final Deque<PartitionReader> idle = new ArrayDeque<>();

  private ReaderPool(int capacity) {
    this.capacity = capacity;
  }

  PartitionReader take(Map<String, String> kafka, TopicPartition partition, long from) {
    PartitionReader reader = bestIdle(kafka, partition, from);
    return reader != null ? reader : new PartitionReader(kafka, partition);
  }

  void giveBack(PartitionReader reader) {
    PartitionReader evicted;
    synchronized (this) {
      idle.addFirst(reader);
      evicted = idle.size() > capacity ? idle.removeLast() : null;
    }
    if (evicted != null) {
      evicted.disconnect();
    }
  }

  private synchronized @Nullable PartitionReader bestIdle(
      Map<String, String> kafka, TopicPartition partition, long from) {
    PartitionReader reader = remove(kafka, candidate -> candidate.continuesAt(partition, from));
    if (reader == null) {
      reader = remove(kafka, candidate -> candidate.isOn(partition));
    }
    // Partitions are read in rotation, so the newest reader is the one needed again last.
    return reader == null && idle.size() >= capacity ? remove(kafka, candidate -> true) : reader;
  }

  private @Nullable PartitionReader remove(
      Map<String, String> kafka, Predicate<PartitionReader> wanted) {
    for (Iterator<PartitionReader> readers = idle.iterator(); readers.hasNext(); ) {
      PartitionReader reader = readers.next();
      if (wanted.test(reader) && reader.connectsWith(kafka)) {
        readers.remove();
        return reader;
      }
    }
    return null;
  }
}
