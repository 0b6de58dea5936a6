package dev.sluice.state.aggregate;

import dev.sluice.core.Operation;
import dev.sluice.state.KeyedLogic;
import dev.sluice.state.Reduction;
import dev.sluice.state.Results;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What aggregations over every kind of window share. Sent to executors. */
abstract class Aggregation implements KeyedLogic {
  private static final long serialVersionUID = 1L;

  final Grouping grouping;
  final List<AggregateCall> calls;
  final Emit emit;
  private final StructType columns;

  Aggregation(Grouping grouping, List<AggregateCall> calls, Emit emit, StructType columns) {
    this.grouping = grouping;
    this.calls = new ArrayList<>(calls);
    this.emit = emit;
    this.columns = columns;
  }

  @Override
  public StructType columns() {
    return columns;
  }

  /** Makes one bucket's result rows. */
  final class Output {
    private final Results results;
    private final RowCodec keys;
    private final int width = columns.size();
    private final boolean hasWindow = width > grouping.keys + calls.size();

    Output(Reduction reduction) {
      this.results = reduction.results();
      this.keys = grouping.keyCodec(reduction.frame().slots());
    }

    /** The partial is null for a delete. The window is final at the watermark {@code closing}. */
    void add(
        Bytes key,
        long start,
        long end,
        long closing,
        Partials.@Nullable Partial partial,
        Operation operation) {
      @Nullable Object[] row = results.newRow();
      keys.read(Reduction.keyFields(key), row, 0);
      if (hasWindow) {
        row[grouping.keys] = new GenericInternalRow(new Object[] {start, end});
      }
      if (partial != null) {
        partial.results(row, width);
      }
      if (emit == Emit.ON_CHANGE) {
        results.change(
            row,
            operation,
            key.writeAsField(new ByteWriter()).writeNumber(start).writeNumber(end).toArray(),
            closing);
      } else {
        results.event(row, end);
      }
    }
  }
}
