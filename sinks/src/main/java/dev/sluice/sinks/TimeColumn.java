package dev.sluice.sinks;

import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Columns;
import dev.sluice.core.HiddenColumns;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The column that a sink's {@code timestamp} names, or the one that stands in for it. */
public final class TimeColumn implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final long YEAR_10000_MILLIS = 253_402_300_800_000L;

  /** Null for the record's own time. */
  private final @Nullable String name;

  private final int ordinal;
  private final long unitsPerMilli;

  public TimeColumn(StructType columns, String name) {
    this.name = name;
    this.ordinal = Columns.require(columns, name, "timestamp");
    DataType type = columns.apply(ordinal).dataType();
    if (!type.equals(DataTypes.TimestampType) && !type.equals(DataTypes.LongType)) {
      throw new SettingException(
          "timestamp",
          String.format(
              "The column '%s' is %s. Cast it to timestamp, or to a bigint of epoch milliseconds.",
              name, type.simpleString()));
    }
    this.unitsPerMilli = type.equals(DataTypes.TimestampType) ? 1000 : 1;
  }

  private TimeColumn(int ordinal) {
    this.name = null;
    this.ordinal = ordinal;
    this.unitsPerMilli = 1;
  }

  /** The Kafka time of the record behind each row, which is among the hidden columns. */
  public static TimeColumn ofRecords(StructType columns) {
    return new TimeColumn(columns.size() + HiddenColumns.TIMESTAMP);
  }

  public boolean isNull(InternalRow row) {
    return row.isNullAt(ordinal);
  }

  /** Epoch milliseconds. */
  public long millis(InternalRow row) {
    if (isNull(row)) {
      throw new BadRecordException(
          "The timestamp column '"
              + name
              + "' is null. Give it a value in the query, such as `topic.timestamp`.");
    }
    long millis = Math.floorDiv(row.getLong(ordinal), unitsPerMilli);
    if (millis < 0 || millis >= YEAR_10000_MILLIS) {
      throw new BadRecordException(
          name == null
              ? "The record has no valid Kafka timestamp for \"grouping\" to order it by. Name a column as the sink's \"timestamp\"; in a backfill, give the table a `topic.timestamp`."
              : String.format(
                  "The timestamp column '%s' holds %s, which as epoch milliseconds is not between 1970 and 9999.",
                  name, millis));
    }
    return millis;
  }
}
