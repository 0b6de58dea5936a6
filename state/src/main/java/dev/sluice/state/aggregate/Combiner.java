package dev.sluice.state.aggregate;

import dev.sluice.core.HiddenColumns;
import dev.sluice.state.KeyedLogic;
import dev.sluice.state.Outbox;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;

/** Folds a task's rows into a partial for each key and span, so that few cross the shuffle. */
final class Combiner implements KeyedLogic.Sender {
  private static final int MOST_KEYS = 100_000;

  private final Outbox outbox;
  private final Windows windows;
  private final RowCodec keys;
  private final HiddenColumns hidden;
  private final Partials partials;
  private final int timeOrdinal;
  private final boolean retracts;
  private final Map<Bytes, Open> open = new HashMap<>();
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
    Bytes key = Bytes.viewOf(keys.write(row, outbox.newKey()));
    Open group = open.get(key);
    if (group == null) {
      if (open.size() == MOST_KEYS) {
        finish();
      }
      group = new Open(key.kept());
      open.put(group.key, group);
    } else if (!windows.absorb(group.span, span)) {
      group.send();
      group.restart();
    }
    group.partial.add(row, retracts && hidden.operation(row).removes() ? -1 : 1);
  }

  @Override
  public void finish() {
    open.values().forEach(Open::send);
    open.clear();
  }

  /** A key's latest span. */
  private final class Open {
    final Bytes key;
    final Windows.Span span = new Windows.Span();
    Partials.Partial partial;

    Open(Bytes key) {
      this.key = key;
      restart();
    }

    private void restart() {
      span.from = Combiner.this.span.from;
      span.to = Combiner.this.span.to;
      partial = partials.create();
    }

    void send() {
      partial.write(message.clear().writeNumber(span.from).writeNumber(span.to - span.from));
      outbox.send(key, message);
    }
  }
}
