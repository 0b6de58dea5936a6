package dev.sluice.joins;

import dev.sluice.clients.RowKey;
import dev.sluice.core.Counter;
import dev.sluice.core.Counters;
import dev.sluice.formats.cells.CellCodec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * One task's lookups. Rows whose key is cached pass straight through. From the first miss on, rows
 * wait until there are enough for one multi-get of their distinct keys.
 */
final class LookupIterator implements Iterator<InternalRow> {
  private static final int MAX_WAITING_ROWS = 4_000;
  private static final int MAX_WAITING_BYTES = 8 << 20;

  private final Iterator<InternalRow> input;
  private final CellCodec keyCodec;
  private final LookupTable table;
  private final LookupCache.Rows cache;
  private final UnsafeProjection compact;
  private final UnsafeRow missing;
  private final Counters counters;
  private final JoinedRow joined = new JoinedRow();
  private final Deque<Waiting> waiting = new ArrayDeque<>();
  private final Map<RowKey, UnsafeRow> fetched = new HashMap<>();
  private long lookups;

  LookupIterator(
      Iterator<InternalRow> input,
      CellCodec keyCodec,
      LookupTable table,
      LookupCache.Rows cache,
      Counters counters) {
    this.counters = counters;
    this.input = input;
    this.keyCodec = keyCodec;
    this.table = table;
    this.cache = cache;
    this.compact = UnsafeProjection.create(table.schema());
    this.missing = compact.apply(table.missingRow()).copy();
    TaskContext.get()
        .addTaskCompletionListener(
            (TaskCompletionListener) task -> counters.add(Counter.LOOKUPS, lookups));
  }

  @Override
  public boolean hasNext() {
    return !waiting.isEmpty() || input.hasNext();
  }

  @Override
  public InternalRow next() {
    lookups++;
    if (waiting.isEmpty()) {
      InternalRow row = input.next();
      RowKey key = key(row);
      UnsafeRow match = known(key);
      if (match != null) {
        return joined.apply(row, match);
      }
      gather(row, key);
      fetch();
    }
    Waiting next = waiting.remove();
    return joined.apply(next.row, next.match == null ? fetched.get(next.key) : next.match);
  }

  /** Holds back this row and those that follow, and notes their unknown keys. */
  private void gather(InternalRow first, @Nullable RowKey firstKey) {
    fetched.clear();
    int bytes = hold(first, firstKey, null);
    while (bytes < MAX_WAITING_BYTES && waiting.size() < MAX_WAITING_ROWS && input.hasNext()) {
      InternalRow row = input.next();
      RowKey key = key(row);
      bytes += hold(row, key, known(key));
    }
  }

  private int hold(InternalRow row, @Nullable RowKey key, @Nullable UnsafeRow match) {
    waiting.add(new Waiting(row.copy(), key, match));
    if (match == null) {
      fetched.put(key, missing);
    }
    // The input is always a projection by Spark.
    return ((UnsafeRow) row).getSizeInBytes();
  }

  private void fetch() {
    List<RowKey> keys = new ArrayList<>(fetched.keySet());
    Collections.sort(keys);
    long began = System.nanoTime();
    List<InternalRow> rows = table.fetch(keys);
    counters.add(Counter.LOOKUP_MICROS, (System.nanoTime() - began) / 1000);
    counters.add(Counter.LOOKUP_GETS, keys.size());
    counters.add(
        Counter.LOOKUP_ABSENT,
        rows.stream().filter(row -> !row.getBoolean(row.numFields() - 1)).count());
    for (int i = 0; i < keys.size(); i++) {
      UnsafeRow row = compact.apply(rows.get(i)).copy();
      fetched.put(keys.get(i), row);
      cache.offer(keys.get(i), row);
    }
  }

  private @Nullable UnsafeRow known(@Nullable RowKey key) {
    return key == null ? missing : cache.find(key);
  }

  private @Nullable RowKey key(InternalRow row) {
    int last = row.numFields() - 1;
    byte[] bytes = row.isNullAt(last) ? null : keyCodec.encode(row, last);
    return bytes != null && RowKey.isValid(bytes) ? new RowKey(bytes) : null;
  }

  private static final class Waiting {
    final InternalRow row;
    final @Nullable RowKey key;
    final @Nullable UnsafeRow match;

    Waiting(InternalRow row, @Nullable RowKey key, @Nullable UnsafeRow match) {
      this.row = row;
      this.key = key;
      this.match = match;
    }
  }
}
