package dev.sluice.sinks;

import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Columns;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The column that a sink's {@code timestamp} names. */
public final class TimeColumn implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final long YEAR_10000_MILLIS = 253_402_300_800_000L;

  private final String name;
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
          String.format(
              "The timestamp column '%s' holds %s, which as epoch milliseconds is not between 1970 and 9999.",
              name, millis));
    }
    return millis;
  }
}
