package dev.sluice.joins;

import static java.util.Objects.requireNonNull;

import dev.sluice.clients.RowKey;
import dev.sluice.core.Counter;
import dev.sluice.core.Counters;
import dev.sluice.formats.cells.CellCodec;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * One task's lookups. Rows whose key is cached pass straight through. From the first miss on, rows
 * wait in stretches, each with one multi-get of the keys that are new in it.
 */
final class LookupIterator implements Iterator<InternalRow> {
  private static final int STRETCH_ROWS = 4_000;
  private static final int STRETCH_BYTES = 4 << 20;

  private final Iterator<InternalRow> input;
  private final CellCodec keyCodec;
  private final LookupCache.Rows cache;
  private final MultiGets gets;
  private final JoinedRow joined = new JoinedRow();
  private final Deque<Waiting> waiting = new ArrayDeque<>();
  private long lookups;

  LookupIterator(
      Iterator<InternalRow> input,
      CellCodec keyCodec,
      LookupTable table,
      LookupCache.Rows cache,
      Counters counters) {
    this.input = input;
    this.keyCodec = keyCodec;
    this.cache = cache;
    this.gets = new MultiGets(table, cache, counters);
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
      byte[] key = key(row);
      UnsafeRow match = known(key);
      if (match != null) {
        return joined.apply(row, match);
      }
      gather(row);
    }
    Waiting next = waiting.remove();
    while (!next.answer.hasCome()) {
      readAhead();
      gets.receive();
    }
    return joined.apply(next.row, next.answer.row());
  }

  /** Starts more requests, until a stretch needs none. */
  private void readAhead() {
    boolean asked = true;
    while (asked && gets.canSend() && input.hasNext()) {
      asked = gather(input.next());
    }
  }

  /** Holds back a stretch that starts with this row, and tells whether it needed a request. */
  private boolean gather(InternalRow first) {
    int bytes = hold(first);
    for (int rows = 1;
        rows < STRETCH_ROWS && bytes < STRETCH_BYTES && !gets.isFull() && input.hasNext();
        rows++) {
      bytes += hold(input.next());
    }
    return gets.send();
  }

  private int hold(InternalRow row) {
    byte[] key = key(row);
    UnsafeRow match = known(key);
    waiting.add(
        new Waiting(
            row.copy(),
            match == null
                ? gets.ask(new RowKey(requireNonNull(key)))
                : new MultiGets.Answer(match)));
    // The input is always a projection by Spark.
    return ((UnsafeRow) row).getSizeInBytes();
  }

  private @Nullable UnsafeRow known(byte @Nullable [] key) {
    return key == null ? gets.missingRow() : cache.find(key);
  }

  private byte @Nullable [] key(InternalRow row) {
    int last = row.numFields() - 1;
    byte[] bytes = row.isNullAt(last) ? null : keyCodec.encode(row, last);
    return bytes != null && RowKey.isValid(bytes) ? bytes : null;
  }

  private static final class Waiting {
    final InternalRow row;
    final MultiGets.Answer answer;

    Waiting(InternalRow row, MultiGets.Answer answer) {
      this.row = row;
      this.answer = answer;
    }
  }
}
