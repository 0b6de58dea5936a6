package dev.sluice.state.aggregate;

import dev.sluice.core.HiddenColumns;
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
    long time = timeOrdinal == RowCodec.UNUSED ? hidden.timestamp(row) : row.getLong(timeOrdinal);
    return writePosition(row, out.writeSortable(time));
  }

  /** The same without the time. */
  ByteWriter writePosition(InternalRow row, ByteWriter out) {
    return out.writeSortable(hidden.origin(row))
        .writeSortable(hidden.offset(row))
        .writeSortable(hidden.step(row));
  }
}
