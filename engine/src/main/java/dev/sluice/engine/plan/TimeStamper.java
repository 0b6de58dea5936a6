package dev.sluice.engine.plan;

import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.HiddenColumns;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.state.PartitionTime;
import dev.sluice.state.Watermarks;
import java.util.Collections;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.jspecify.annotations.Nullable;

/**
 * Gives a message's rows their event time, and the watermark of their partition as they found it.
 */
final class TimeStamper implements Consumer<DecodedRows> {
  private final String column;
  private final UnsafeProjection time;
  private final int columns;
  private final @Nullable PartitionTime partition;
  private final long latestPossible;

  /** The event time is the last of the rows' {@code columns}. */
  TimeStamper(
      SourceConf source,
      Expression time,
      int columns,
      @Nullable PartitionTime partition,
      long nowMillis) {
    this.column = source.watermark().orElseThrow(IllegalStateException::new).column();
    this.time = UnsafeProjection.create(Seqs.<Expression>of(Collections.singletonList(time)));
    this.columns = columns;
    this.partition = partition;
    this.latestPossible = TimeUnit.MILLISECONDS.toMicros(nowMillis) + TimeUnit.DAYS.toMicros(1);
  }

  @Override
  public void accept(DecodedRows rows) {
    // All of a message's times are checked before any moves the watermark.
    for (int step = 0; step < rows.size(); step++) {
      rows.row(step).setLong(columns - 1, timeOf(rows.row(step)));
    }
    for (int step = 0; partition != null && step < rows.size(); step++) {
      InternalRow row = rows.row(step);
      row.setLong(columns + HiddenColumns.WATERMARK, partition.pass(row.getLong(columns - 1)));
    }
  }

  private long timeOf(InternalRow row) {
    InternalRow value = time.apply(row);
    if (value.isNullAt(0)) {
      throw new BadRecordException(
          "The event time '"
              + column
              + "' is null, so the record belongs to no window. A \"computed\" column can give it a time.");
    }
    long micros = value.getLong(0);
    if (micros > latestPossible || micros <= Watermarks.NONE / 2) {
      throw new BadRecordException(
          String.format(
              "The event time '%s' is %s, %s. Check its unit and its zone.",
              column,
              Watermarks.describe(micros),
              micros > 0
                  ? "more than a day ahead of the clock, and would make the records after it late"
                  : "too long ago"));
    }
    return micros;
  }
}
