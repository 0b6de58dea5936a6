package dev.sluice.joins;

import dev.sluice.core.catalyst.Seqs;
import dev.sluice.state.KeyedLogic;
import dev.sluice.state.Reduction;
import dev.sluice.state.Results;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import dev.sluice.state.store.Timers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.jspecify.annotations.Nullable;

/** Matches one bucket's new rows with each other and with those that wait. */
final class Matcher implements KeyedLogic.Reducer {
  private static final int MATCHED = 2;
  private static final Comparator<Waiting> BY_TIME = Comparator.comparingLong(row -> row.time);

  private final JoinSide[] sides;
  private final RowCodec[] codecs;
  private final Reduction reduction;
  private final Results results;
  private final @Nullable UnsafeProjection condition;
  private final List<List<Waiting>> rows = Arrays.asList(new ArrayList<>(), new ArrayList<>());

  Matcher(StreamJoin join, Reduction reduction, RowCodec[] codecs) {
    this.sides = join.sides;
    this.codecs = codecs;
    this.reduction = reduction;
    this.results = reduction.results();
    this.condition =
        join.condition.isEmpty()
            ? null
            : UnsafeProjection.create(Seqs.<Expression>of(join.condition));
  }

  @Override
  public long reduce(
      Bytes key, @Nullable ByteReader stored, List<ByteReader> messages, ByteWriter next) {
    rows.get(0).clear();
    rows.get(1).clear();
    while (stored != null && stored.hasMore()) {
      add(new Waiting(stored.readField(), false));
    }
    for (ByteReader message : messages) {
      add(new Waiting(message, true));
    }
    rows.get(0).sort(BY_TIME);
    rows.get(1).sort(BY_TIME);
    match(0);
    match(1);
    return Math.min(expire(0, next), expire(1, next));
  }

  private void add(Waiting row) {
    rows.get(row.side).add(row);
  }

  /** Pairs this side's new rows with the other's. Two new rows are paired from the left. */
  private void match(int side) {
    List<Waiting> others = rows.get(1 - side);
    int first = 0;
    for (Waiting row : rows.get(side)) {
      while (first < others.size() && others.get(first).time < row.time + sides[side].earliest) {
        first++;
      }
      long last = row.time + sides[side].latest;
      for (int i = first; row.isNew && i < others.size() && others.get(i).time <= last; i++) {
        if (side == 0 || !others.get(i).isNew) {
          pair(row, others.get(i));
        }
      }
    }
  }

  private void pair(Waiting one, Waiting other) {
    @Nullable Object[] joined = results.newRow();
    codecs[one.side].read(one.columns.fork(), joined, 0);
    codecs[other.side].read(other.columns.fork(), joined, 0);
    if (condition == null || isTrue(condition.apply(new GenericInternalRow(joined)))) {
      one.matched = true;
      other.matched = true;
      results.event(joined, Math.max(one.time, other.time));
    }
  }

  private static boolean isTrue(InternalRow outcome) {
    return !outcome.isNullAt(0) && outcome.getBoolean(0);
  }

  /**
   * Writes the side's rows that can still be matched, and returns when the first of them expires.
   */
  private long expire(int side, ByteWriter next) {
    JoinSide own = sides[side];
    long due = Timers.NEVER;
    for (Waiting row : rows.get(side)) {
      long expiry = row.time + own.latest + 1;
      if (expiry > reduction.watermark()) {
        due = Math.min(due, expiry);
        int start = next.beginField();
        next.writeByte(row.matched ? side | MATCHED : side)
            .writeNumber(row.time)
            .write(row.columns);
        next.endField(start);
      } else if (own.keepsUnmatched
          && !row.matched
          && reduction.frame().seesAllFrom(row.time + own.earliest)) {
        @Nullable Object[] alone = results.newRow();
        codecs[side].read(row.columns, alone, 0);
        results.event(alone, expiry);
      }
    }
    return due;
  }

  private static final class Waiting {
    final int side;
    final long time;
    final ByteReader columns;
    final boolean isNew;
    boolean matched;

    Waiting(ByteReader in, boolean isNew) {
      int flags = in.readByte();
      this.side = flags & 1;
      this.matched = (flags & MATCHED) != 0;
      this.time = in.readNumber();
      this.columns = in;
      this.isNew = isNew;
    }
  }
}
