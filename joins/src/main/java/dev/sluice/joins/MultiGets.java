package dev.sluice.joins;

import static java.util.Objects.requireNonNull;

import dev.sluice.clients.HBaseRequests;
import dev.sluice.clients.RowKey;
import dev.sluice.core.Counter;
import dev.sluice.core.Counters;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One task's requests for distinct, sorted keys. A few are under way at once. */
final class MultiGets {
  private static final int RESPONSE_BYTES = 4 << 20;

  /** Until a response has shown how large the rows are. */
  private static final int FIRST_KEYS = 250;

  /** Generating one's code takes longer than a small batch's lookups do. */
  private static final ThreadLocal<Map<StructType, UnsafeProjection>> PROJECTIONS =
      ThreadLocal.withInitial(HashMap::new);

  private final LookupTable table;
  private final LookupCache.Rows cache;
  private final Counters counters;
  private final UnsafeProjection compact;
  private final UnsafeRow missing;
  private final Map<RowKey, Answer> unanswered = new HashMap<>();
  private final Deque<Request> underWay = new ArrayDeque<>();
  private List<RowKey> unsent = new ArrayList<>();
  private long maxKeys = FIRST_KEYS;

  MultiGets(LookupTable table, LookupCache.Rows cache, Counters counters) {
    this.table = table;
    this.cache = cache;
    this.counters = counters;
    this.compact = PROJECTIONS.get().computeIfAbsent(table.schema(), UnsafeProjection::create);
    this.missing = compact.apply(table.missingRow()).copy();
  }

  /** What a key that is not in the table gives. */
  UnsafeRow missingRow() {
    return missing;
  }

  /** Adds the key to the next request, unless an earlier one has it. */
  Answer ask(RowKey key) {
    Answer answer = unanswered.get(key);
    if (answer == null) {
      answer = new Answer(null);
      unanswered.put(key, answer);
      unsent.add(key);
    }
    return answer;
  }

  boolean isFull() {
    return unsent.size() >= maxKeys;
  }

  boolean canSend() {
    return underWay.size() < HBaseRequests.MAX_IN_FLIGHT;
  }

  /** Starts the next request, if it has any keys, and tells whether it had. */
  boolean send() {
    List<RowKey> keys = unsent;
    if (!keys.isEmpty() && anticipate(keys.size())) {
      keys.removeIf(this::answerFromCache);
    }
    if (keys.isEmpty()) {
      return false;
    }
    unsent = new ArrayList<>();
    Collections.sort(keys);
    underWay.add(new Request(keys, HBaseRequests.start(() -> table.fetch(keys))));
    return true;
  }

  private boolean anticipate(int gets) {
    long began = System.nanoTime();
    boolean scanned = cache.anticipate(gets, table, compact);
    countWait(began);
    return scanned;
  }

  private boolean answerFromCache(RowKey key) {
    UnsafeRow row = cache.find(key.bytes());
    if (row != null) {
      answer(key, row);
    }
    return row != null;
  }

  private void answer(RowKey key, UnsafeRow row) {
    requireNonNull(unanswered.remove(key)).row = row;
  }

  private void countWait(long began) {
    counters.add(Counter.LOOKUP_MICROS, TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - began));
  }

  /** Waits for the oldest request, and fills in its answers. */
  void receive() {
    Request request = underWay.remove();
    long began = System.nanoTime();
    List<InternalRow> rows = HBaseRequests.await(request.rows);
    countWait(began);
    long bytes = 0;
    long absent = 0;
    for (int i = 0; i < rows.size(); i++) {
      RowKey key = request.keys.get(i);
      UnsafeRow row = compact.apply(rows.get(i)).copy();
      answer(key, row);
      cache.offer(key.bytes(), row);
      bytes += row.getSizeInBytes();
      absent += row.getBoolean(row.numFields() - 1) ? 0 : 1;
    }
    counters.add(Counter.LOOKUP_GETS, rows.size());
    counters.add(Counter.LOOKUP_ABSENT, absent);
    maxKeys = Math.max(1, (long) RESPONSE_BYTES * rows.size() / bytes);
  }

  /** A key's row, once it has been received. */
  static final class Answer {
    private @Nullable UnsafeRow row;

    Answer(@Nullable UnsafeRow row) {
      this.row = row;
    }

    boolean hasCome() {
      return row != null;
    }

    UnsafeRow row() {
      return requireNonNull(row);
    }
  }

  private static final class Request {
    final List<RowKey> keys;
    final CompletableFuture<List<InternalRow>> rows;

    Request(List<RowKey> keys, CompletableFuture<List<InternalRow>> rows) {
      this.keys = keys;
      this.rows = rows;
    }
  }
}
