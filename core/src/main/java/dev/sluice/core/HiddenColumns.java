package dev.sluice.core;

import java.io.Serializable;
import java.util.BitSet;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The columns that follow the user's own in every row, from the source to the sink: where the row
 * came from, what it does, and which of the source's columns were not sent.
 */
public final class HiddenColumns implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Source and partition, packed by {@link Origins}. */
  public static final int ORIGIN = 0;

  public static final int OFFSET = 1;

  /** The row's place among those of its message. */
  public static final int STEP = 2;

  public static final int TIMESTAMP = 3;
  public static final int OPERATION = 4;

  /** A {@link BitSet}'s bytes, or null when every column was sent. */
  public static final int ABSENT = 5;

  /** Its partition's watermark as the record found it, if the source has one. */
  public static final int WATERMARK = 6;

  /** In a job with state, the key of a changing table's row. */
  public static final int KEY = 7;

  public static final StructType SCHEMA =
      new StructType()
          .add("_sluice_origin", DataTypes.IntegerType, false)
          .add("_sluice_offset", DataTypes.LongType, false)
          .add("_sluice_step", DataTypes.IntegerType, false)
          .add("_sluice_timestamp", DataTypes.LongType, false)
          .add("_sluice_operation", DataTypes.IntegerType, false)
          .add("_sluice_absent", DataTypes.BinaryType, true)
          .add("_sluice_watermark", DataTypes.LongType, false)
          .add("_sluice_key", DataTypes.BinaryType, true);

  private final int first;

  private HiddenColumns(int first) {
    this.first = first;
  }

  /** For rows with this many columns before the hidden ones. */
  public static HiddenColumns after(int columns) {
    return new HiddenColumns(columns);
  }

  public int origin(InternalRow row) {
    return row.getInt(first + ORIGIN);
  }

  public long offset(InternalRow row) {
    return row.getLong(first + OFFSET);
  }

  public int step(InternalRow row) {
    return row.getInt(first + STEP);
  }

  public long watermark(InternalRow row) {
    return row.getLong(first + WATERMARK);
  }

  public byte[] key(InternalRow row) {
    return row.getBinary(first + KEY);
  }

  public long timestamp(InternalRow row) {
    return row.getLong(first + TIMESTAMP);
  }

  public Operation operation(InternalRow row) {
    return Operation.of(row.getInt(first + OPERATION));
  }

  public @Nullable BitSet absent(InternalRow row) {
    return row.isNullAt(first + ABSENT) ? null : BitSet.valueOf(row.getBinary(first + ABSENT));
  }

  /** Fills the hidden columns of one of a message's rows. */
  public void fill(DecodedRows rows, int step, int origin, Message message) {
    InternalRow row = rows.row(step);
    row.setInt(first + ORIGIN, origin);
    row.setLong(first + OFFSET, message.offset());
    row.setInt(first + STEP, step);
    row.setLong(first + TIMESTAMP, message.timestamp());
    row.setInt(first + OPERATION, rows.operation(step).code());
    row.setLong(first + WATERMARK, Long.MIN_VALUE);
    BitSet absent = rows.absent(step);
    if (absent.isEmpty()) {
      row.setNullAt(first + ABSENT);
    } else {
      row.update(first + ABSENT, absent.toByteArray());
    }
  }
}
