package dev.sluice.state.aggregate;

import dev.sluice.core.HiddenColumns;
import dev.sluice.state.KeyedLogic;
import dev.sluice.state.Outbox;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.KeyIndex;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.spark.sql.catalyst.InternalRow;

/** Folds a task's rows into a partial for each key and span, so that few cross the shuffle. */
final class Combiner implements KeyedLogic.Sender {
  private static final int MOST_KEYS = 100_000;

  /** Partials that are made together lie together, and not strewn among the records' garbage. */
  private static final int MADE_AT_ONCE = 256;

  private final Outbox outbox;
  private final Windows windows;
  private final RowCodec keys;
  private final HiddenColumns hidden;
  private final Partials partials;
  private final int timeOrdinal;
  private final boolean retracts;
  private final KeyIndex index = new KeyIndex(MOST_KEYS);

  /** By key: the two ends of its latest span, and that span's partial. */
  private final long[] spans = new long[2 * MOST_KEYS];

  private final Partials.Partial[] open = new Partials.Partial[MOST_KEYS];
  private final Deque<Partials.Partial> unused = new ArrayDeque<>();
  private final Windows.Span held = new Windows.Span();
  private final Windows.Span span = new Windows.Span();
  private final ByteWriter message = new ByteWriter();

  Combiner(WindowAggregation aggregation, Outbox outbox) {
    Grouping grouping = aggregation.grouping;
    this.outbox = outbox;
    this.windows = aggregation.windows;
    this.keys = grouping.keyCodec(outbox.frame().slots());
    this.hidden = grouping.input.hidden();
    this.partials = new Partials(aggregation.calls, outbox.frame().slots());
    this.timeOrdinal = grouping.timeOrdinal;
    this.retracts = grouping.input.isTable();
  }

  @Override
  public void send(InternalRow row) {
    if (timeOrdinal != RowCodec.UNUSED) {
      long time = row.getLong(timeOrdinal);
      if (!windows.assign(time, outbox.watermark(row), span)) {
        outbox.late(row, time);
        if (span.from > span.to) {
          return;
        }
      }
    }
    if (index.size() == MOST_KEYS) {
      finish();
    }
    partialFor(keys.write(row, outbox.newKey()))
        .add(row, retracts && hidden.operation(row).removes() ? -1 : 1);
  }

  private Partials.Partial partialFor(ByteWriter key) {
    int known = index.size();
    int number = index.numberOf(key.array(), 0, key.size());
    held.from = spans[2 * number];
    held.to = spans[2 * number + 1];
    if (number == known || !windows.absorb(held, span)) {
      if (number < known) {
        sendPartial(number);
      }
      held.from = span.from;
      held.to = span.to;
      open[number] = newPartial();
    }
    spans[2 * number] = held.from;
    spans[2 * number + 1] = held.to;
    return open[number];
  }

  private Partials.Partial newPartial() {
    if (unused.isEmpty()) {
      for (int i = 0; i < MADE_AT_ONCE; i++) {
        unused.add(partials.create());
      }
    }
    return unused.remove();
  }

  @Override
  public void finish() {
    for (int number = 0; number < index.size(); number++) {
      sendPartial(number);
    }
    index.clear();
  }

  private void sendPartial(int number) {
    long from = spans[2 * number];
    open[number].write(message.clear().writeNumber(from).writeNumber(spans[2 * number + 1] - from));
    outbox.send(index.key(number), message);
  }
}
