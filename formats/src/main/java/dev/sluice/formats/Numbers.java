package dev.sluice.formats;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** Narrows numbers to a column's type. A digit that would be lost is a {@link Misfit}. */
public final class Numbers {
  private static final int LONG_DIGITS = 19;

  private Numbers() {}

  public static void setWhole(long value, ValueKind kind, InternalRow row, int ordinal) {
    if (kind == ValueKind.LONG) {
      row.setLong(ordinal, value);
    } else if (kind == ValueKind.INT && value == (int) value) {
      row.setInt(ordinal, (int) value);
    } else if (kind == ValueKind.SHORT && value == (short) value) {
      row.setShort(ordinal, (short) value);
    } else if (kind == ValueKind.BYTE && value == (byte) value) {
      row.setByte(ordinal, (byte) value);
    } else {
      throw outOfRange();
    }
  }

  public static long whole(BigDecimal value) {
    try {
      return rescale(value, LONG_DIGITS, 0).longValueExact();
    } catch (ArithmeticException e) {
      throw outOfRange();
    }
  }

  public static Decimal decimal(BigDecimal value, DecimalType type) {
    return Decimal.apply(
        rescale(value, type.precision(), type.scale()), type.precision(), type.scale());
  }

  /** Counts digits first: scaling 1e999999999 would take minutes. */
  private static BigDecimal rescale(BigDecimal value, int precision, int scale) {
    if (value.signum() == 0) {
      return BigDecimal.valueOf(0, scale);
    }
    if ((long) value.precision() - value.scale() > precision - scale) {
      throw outOfRange();
    }
    if (value.scale() > scale && value.stripTrailingZeros().scale() > scale) {
      throw new Misfit(
          scale == 0 ? "it has a fraction" : "it has more than " + scale + " decimal places");
    }
    return value.setScale(scale, RoundingMode.UNNECESSARY);
  }

  static Misfit outOfRange() {
    return new Misfit("it is out of range");
  }
}
