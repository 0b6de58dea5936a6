package dev.sluice.joins;

import com.github.benmanes.caffeine.cache.Cache;
import dev.sluice.clients.RowKey;
import dev.sluice.formats.cells.CellCodec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/**
 * One task's lookups. Rows whose key is cached pass straight through. From the first miss on, rows
 * wait until enough distinct keys have gathered for a few multi-gets.
 */
final class LookupIterator implements Iterator<InternalRow> {
  private static final int KEYS_PER_REQUEST = 2_000;
  private static final int MAX_WAITING_KEYS = 10_000;
  private static final int MAX_WAITING_BYTES = 4 << 20;

  private final Iterator<InternalRow> input;
  private final CellCodec keyCodec;
  private final LookupTable table;
  private final Cache<RowKey, InternalRow> cache;
  private final InternalRow missing;
  private final JoinedRow joined = new JoinedRow();
  private final Deque<Waiting> waiting = new ArrayDeque<>();
  private final Map<RowKey, InternalRow> fetched = new HashMap<>();

  LookupIterator(
      Iterator<InternalRow> input,
      CellCodec keyCodec,
      LookupTable table,
      Cache<RowKey, InternalRow> cache) {
    this.input = input;
    this.keyCodec = keyCodec;
    this.table = table;
    this.cache = cache;
    this.missing = table.missingRow();
  }

  @Override
  public boolean hasNext() {
    return !waiting.isEmpty() || input.hasNext();
  }

  @Override
  public InternalRow next() {
    if (waiting.isEmpty()) {
      InternalRow row = input.next();
      RowKey key = key(row);
      InternalRow match = known(key);
      if (match != null) {
        return joined.apply(row, match);
      }
      fetch(gather(row, key));
    }
    Waiting next = waiting.remove();
    return joined.apply(next.row, next.match == null ? fetched.get(next.key) : next.match);
  }

  /** Holds back this row and those that follow, and returns their distinct unknown keys. */
  private List<RowKey> gather(InternalRow first, @Nullable RowKey firstKey) {
    fetched.clear();
    int bytes = hold(first, firstKey, null);
    while (bytes < MAX_WAITING_BYTES && fetched.size() < MAX_WAITING_KEYS && input.hasNext()) {
      InternalRow row = input.next();
      RowKey key = key(row);
      bytes += hold(row, key, known(key));
    }
    return new ArrayList<>(fetched.keySet());
  }

  private int hold(InternalRow row, @Nullable RowKey key, @Nullable InternalRow match) {
    waiting.add(new Waiting(row.copy(), key, match));
    if (match == null) {
      fetched.put(key, missing);
    }
    // The input is always a projection by Spark.
    return ((UnsafeRow) row).getSizeInBytes();
  }

  private void fetch(List<RowKey> keys) {
    Collections.sort(keys);
    for (int from = 0; from < keys.size(); from += KEYS_PER_REQUEST) {
      List<RowKey> chunk = keys.subList(from, Math.min(keys.size(), from + KEYS_PER_REQUEST));
      List<InternalRow> rows = table.fetch(chunk);
      for (int i = 0; i < chunk.size(); i++) {
        fetched.put(chunk.get(i), rows.get(i));
        cache.put(chunk.get(i), rows.get(i));
      }
    }
  }

  private @Nullable InternalRow known(@Nullable RowKey key) {
    return key == null ? missing : cache.getIfPresent(key);
  }

  private @Nullable RowKey key(InternalRow row) {
    int last = row.numFields() - 1;
    byte[] bytes = row.isNullAt(last) ? null : keyCodec.encode(row, last);
    return bytes != null && RowKey.isValid(bytes) ? new RowKey(bytes) : null;
  }

  private static final class Waiting {
    final InternalRow row;
    final @Nullable RowKey key;
    final @Nullable InternalRow match;

    Waiting(InternalRow row, @Nullable RowKey key, @Nullable InternalRow match) {
      this.row = row;
      this.key = key;
      this.match = match;
    }
  }
}
