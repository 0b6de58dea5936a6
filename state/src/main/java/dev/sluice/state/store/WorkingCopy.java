package dev.sluice.state.store;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One bucket on one executor: a table, and over it the changes of the latest attempt. Those reach
 * the table only when a later batch builds on them, so a failed attempt does not cost a reload.
 */
final class WorkingCopy implements AutoCloseable {
  private static final long HEAP_BUDGET = Runtime.getRuntime().maxMemory() / 16;
  private static final AtomicInteger OPEN = new AtomicInteger();
  private static final byte[] DELETED = new byte[0];
  private static final String NO_VERSION = "?";

  private final int buckets;
  private Table table = new HeapTable();
  private String tableContent = "";
  private Map<Bytes, byte[]> changes = new HashMap<>();
  private String changedContent = NO_VERSION;
  private long changedBytes;

  WorkingCopy(int buckets) {
    this.buckets = buckets;
    OPEN.incrementAndGet();
  }

  void load(StateFiles files, Chain chain) throws IOException {
    for (Chain.Link link : chain.files) {
      ChangeFile.read(files, link, this::putInTable);
    }
    table.flush();
    tableContent = chain.content;
  }

  /** Goes to this content, unless that takes a reload. */
  boolean reach(String content) throws IOException {
    if (content.equals(changedContent)) {
      mergeChanges();
      tableContent = content;
    }
    forgetChanges();
    return content.equals(tableContent);
  }

  /** Without the attempt's changes. */
  Table table() {
    return table;
  }

  byte @Nullable [] get(Bytes key) {
    byte[] changed = changes.get(key);
    return changed == null ? table.get(key) : present(changed);
  }

  void put(Bytes key, byte @Nullable [] value) {
    byte[] change = value == null ? DELETED : value;
    changedBytes += HeapTable.weight(key, change) - HeapTable.weight(key, changes.put(key, change));
  }

  boolean hasChanges() {
    return !changes.isEmpty();
  }

  boolean isOverfull() {
    return changedBytes > 2 * share();
  }

  void forEachChange(ChangeFile.Changes reader) throws IOException {
    for (Map.Entry<Bytes, byte[]> change : changes.entrySet()) {
      reader.put(change.getKey(), present(change.getValue()));
    }
  }

  /** Frees the heap of the changes, and gives up the way back. */
  void mergeChanges() throws IOException {
    tableContent = NO_VERSION;
    forEachChange(this::putInTable);
    table.flush();
    forgetChanges();
  }

  /** Names the content that the table has with the changes. */
  void seal(String content) {
    changedContent = content;
  }

  private void forgetChanges() {
    changes = new HashMap<>();
    changedContent = NO_VERSION;
    changedBytes = 0;
  }

  private void putInTable(Bytes key, byte @Nullable [] value) throws IOException {
    table.put(key, value);
    if (table.heapBytes() > share()) {
      Table small = table;
      table = new DiskTable();
      small.forEach(table::put);
    }
  }

  private long share() {
    return HEAP_BUDGET / Math.max(buckets, OPEN.get());
  }

  @SuppressWarnings("ReferenceEquality") // An empty value is a value.
  private static byte @Nullable [] present(byte[] change) {
    return change == DELETED ? null : change;
  }

  @Override
  public void close() {
    OPEN.decrementAndGet();
    table.close();
  }
}
