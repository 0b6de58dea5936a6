package dev.sluice.state.aggregate;

import dev.sluice.core.Operation;
import dev.sluice.state.Outbox;
import dev.sluice.state.Reduction;
import dev.sluice.state.Watermarks;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import dev.sluice.state.store.Timers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * GROUP BY count_window. A key's rows are counted as they come, or with a time column in its order,
 * once the watermark has passed them. An entry holds the count so far, the partials of the windows
 * that have begun, and the rows that wait.
 */
public final class CountAggregation extends Aggregation {
  private static final long serialVersionUID = 1L;

  private final long size;
  private final long slide;

  public CountAggregation(
      Grouping grouping,
      long size,
      long slide,
      List<AggregateCall> calls,
      Emit emit,
      StructType columns) {
    super(grouping, calls, emit, columns);
    this.size = size;
    this.slide = slide;
  }

  @Override
  public boolean needsAllRecords() {
    return true;
  }

  @Override
  public Sender sender(int input, Outbox outbox) {
    RowCodec keys = grouping.keyCodec(outbox.frame().slots());
    Partials partials = new Partials(calls, outbox.frame().slots());
    Rank rank = grouping.rank();
    ByteWriter message = new ByteWriter();
    return row -> {
      long time = grouping.isTimed() ? row.getLong(grouping.timeOrdinal) : Watermarks.NONE - 1;
      if (grouping.isTimed() && time < outbox.watermark(row)) {
        outbox.late(row, time);
        return;
      }
      Partials.Partial alone = partials.create();
      alone.add(row, 1);
      alone.write(rank.writePosition(row, message.clear().writeSortable(time)));
      outbox.send(Bytes.viewOf(keys.write(row, outbox.newKey())), message);
    };
  }

  @Override
  public Reducer reducer(Reduction reduction) {
    return new Counting(reduction);
  }

  private final class Counting implements Reducer {
    private final Partials partials;
    private final Output output;
    private final long watermark;
    private final boolean showsGrowth;
    private final Deque<Partials.Partial> begun = new ArrayDeque<>();
    private long counted;

    Counting(Reduction reduction) {
      this.partials = new Partials(calls, reduction.frame().slots());
      this.output = new Output(reduction);
      this.watermark = reduction.watermark();
      this.showsGrowth = emit == Emit.ON_CHANGE && !reduction.frame().isReplay();
    }

    @Override
    public long reduce(
        Bytes key, @Nullable ByteReader stored, List<ByteReader> messages, ByteWriter next) {
      List<Bytes> waiting = read(stored);
      messages.forEach(message -> waiting.add(Bytes.of(message.toArray())));
      Collections.sort(waiting);
      int taken = 0;
      while (taken < waiting.size() && time(waiting.get(taken)) < watermark) {
        count(key, waiting.get(taken++));
      }
      next.writeCount(counted).writeCount(begun.size());
      for (Partials.Partial window : begun) {
        window.writeAsField(next);
        if (showsGrowth && taken > 0) {
          give(key, window);
        }
      }
      waiting.subList(taken, waiting.size()).forEach(row -> row.writeAsField(next));
      return taken == waiting.size() ? Timers.NEVER : time(waiting.get(taken)) + 1;
    }

    /** Returns the rows that wait. */
    private List<Bytes> read(@Nullable ByteReader stored) {
      List<Bytes> waiting = new ArrayList<>();
      begun.clear();
      counted = 0;
      if (stored != null) {
        counted = stored.readCount();
        for (long windows = stored.readCount(); windows > 0; windows--) {
          begun.add(partials.create());
          begun.getLast().merge(stored.readField());
        }
        while (stored.hasMore()) {
          waiting.add(Bytes.of(stored.readField().toArray()));
        }
      }
      return waiting;
    }

    private void count(Bytes key, Bytes row) {
      if (counted++ % slide == 0) {
        begun.add(partials.create());
      }
      for (Partials.Partial window : begun) {
        ByteReader alone = row.reader();
        alone.skip(Rank.BYTES);
        window.merge(alone);
      }
      if (begun.getFirst().rows() == size) {
        give(key, begun.removeFirst());
      }
    }

    private void give(Bytes key, Partials.Partial window) {
      long start = counted - window.rows();
      long closing = window.rows() == size ? Watermarks.NONE : Timers.NEVER;
      output.add(key, start, start + size, closing, window, Operation.INSERT);
    }

    private long time(Bytes row) {
      return row.reader().readSortable();
    }
  }
}
