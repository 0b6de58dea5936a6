package dev.sluice.state.aggregate;

import dev.sluice.core.HiddenColumns;
import dev.sluice.core.Origins;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteWriter;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;

/** A row's place in an order that no cut of batches changes: by time, partition and offset. */
final class Rank implements Serializable {
  private static final long serialVersionUID = 1L;

  static final int BYTES = 4 * Long.BYTES;

  private final HiddenColumns hidden;
  private final int timeOrdinal;

  /** With no time column, the time is the record's Kafka time. */
  Rank(HiddenColumns hidden, int timeOrdinal) {
    this.hidden = hidden;
    this.timeOrdinal = timeOrdinal;
  }

  /** Writes bytes that sort in this order. */
  ByteWriter write(InternalRow row, ByteWriter out) {
    long own = isOfRecord(row) ? hidden.timestamp(row) : hidden.offset(row);
    long time = timeOrdinal == RowCodec.UNUSED ? own : row.getLong(timeOrdinal);
    return writePosition(row, out.writeSortable(time));
  }

  /** The same without the time. */
  ByteWriter writePosition(InternalRow row, ByteWriter out) {
    return out.writeSortable(hidden.origin(row))
        .writeSortable(hidden.offset(row))
        .writeSortable(isOfRecord(row) ? hidden.step(row) : 0);
  }

  /**
   * An operator's row has its event time for an offset. Its step and its timestamp depend on the
   * batch, so the values that follow the rank break ties instead.
   */
  private boolean isOfRecord(InternalRow row) {
    return hidden.origin(row) != Origins.NONE;
  }
}
