package dev.sluice.formats;

import dev.sluice.core.BadRecordException;
import org.apache.spark.sql.types.DataType;

/** Why a value does not fit a type. The caller, who knows both, makes the bad record of it. */
public final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Misfit(String reason) {
    super(reason, null, false, false);
  }

  public BadRecordException about(Object value, DataType type) {
    return new BadRecordException(
        "cannot read " + value + " as " + type.simpleString() + ": " + getMessage());
  }

  /** {@code cause} with the column's name in front. */
  public static BadRecordException inColumn(String column, BadRecordException cause) {
    return new BadRecordException("Column '" + column + "': " + cause.getMessage());
  }
}
