package dev.sluice.state.aggregate;

import dev.sluice.state.Outbox;
import dev.sluice.state.Reduction;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** GROUP BY over windows of time, or over the global window. */
public final class WindowAggregation extends Aggregation {
  private static final long serialVersionUID = 1L;

  final Windows windows;

  public WindowAggregation(
      Grouping grouping,
      Windows windows,
      List<AggregateCall> calls,
      Emit emit,
      StructType columns) {
    super(grouping, calls, emit, columns);
    this.windows = windows;
  }

  @Override
  public long reach() {
    return windows.reach();
  }

  @Override
  public boolean needsAllRecords() {
    return !grouping.isTimed();
  }

  @Override
  public Sender sender(int input, Outbox outbox) {
    return new Combiner(this, outbox);
  }

  @Override
  public Reducer reducer(Reduction reduction) {
    return new WindowReducer(this, reduction);
  }
}
