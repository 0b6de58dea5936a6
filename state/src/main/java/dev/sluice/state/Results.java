package dev.sluice.state;

import dev.sluice.core.HiddenColumns;
import dev.sluice.core.Operation;
import dev.sluice.core.Origins;
import dev.sluice.state.store.Timers;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.jspecify.annotations.Nullable;

/** One task's result rows, until they are read. */
public final class Results {
  private static final Integer NO_ORIGIN = Origins.NONE;
  private static final Long NO_WATERMARK = Watermarks.NONE;

  final Deque<InternalRow> rows = new ArrayDeque<>();
  private final int columns;
  private final Long batchTime;
  private int count;

  Results(int columns, long batchTime) {
    this.columns = columns;
    this.batchTime = batchTime;
  }

  /** Nulls for the caller to replace, with room for the hidden columns. */
  public @Nullable Object[] newRow() {
    return new Object[columns + HiddenColumns.SCHEMA.size()];
  }

  /** Rows that reach one HBase row in one batch are applied in the order of {@code time}. */
  public void event(@Nullable Object[] row, long time) {
    add(row, Operation.EVENT, time);
  }

  /**
   * A change to the row of a table that has this key. Changes are applied in this order. The row is
   * final once the watermark reaches {@code closing}, which it carries in place of a watermark.
   */
  public void change(@Nullable Object[] row, Operation operation, byte[] key, long closing) {
    row[columns + HiddenColumns.KEY] = key;
    add(row, operation, 0);
    row[columns + HiddenColumns.WATERMARK] = closing;
  }

  /** When a change's row becomes final. That of a source never does. */
  public static long closing(HiddenColumns hidden, InternalRow change) {
    return hidden.origin(change) == Origins.NONE ? hidden.watermark(change) : Timers.NEVER;
  }

  private void add(@Nullable Object[] row, Operation operation, long order) {
    row[columns + HiddenColumns.ORIGIN] = NO_ORIGIN;
    row[columns + HiddenColumns.OFFSET] = order;
    row[columns + HiddenColumns.STEP] = count++;
    row[columns + HiddenColumns.TIMESTAMP] = batchTime;
    row[columns + HiddenColumns.OPERATION] = operation.code();
    row[columns + HiddenColumns.WATERMARK] = NO_WATERMARK;
    rows.add(new GenericInternalRow(row));
  }
}
