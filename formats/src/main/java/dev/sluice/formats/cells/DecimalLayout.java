package dev.sluice.formats.cells;

import dev.sluice.formats.Misfit;
import dev.sluice.formats.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** Four bytes of scale, then the unscaled integer in as few bytes as hold it. */
final class DecimalLayout implements Layout {
  private static final long serialVersionUID = 1L;
  private static final int LONG_DIGITS = 18;
  private static final int MAX_LENGTH = 256;

  private final DecimalType type;

  DecimalLayout(DecimalType type) {
    this.type = type;
  }

  @Override
  public byte[] write(SpecializedGetters row, int ordinal) {
    Decimal value = row.getDecimal(ordinal, type.precision(), type.scale());
    byte[] cell;
    if (type.precision() <= LONG_DIGITS && value.scale() == type.scale()) {
      long unscaled = value.toUnscaledLong();
      int length =
          (Long.SIZE - Long.numberOfLeadingZeros(unscaled < 0 ? ~unscaled : unscaled)) / Byte.SIZE
              + 1;
      cell = new byte[Integer.BYTES + length];
      BigEndian.put(unscaled, cell, Integer.BYTES, length);
    } else {
      // Equal values must give equal bytes, as they may be row keys.
      byte[] unscaled =
          fit(value.toJavaBigDecimal()).toJavaBigDecimal().unscaledValue().toByteArray();
      cell = new byte[Integer.BYTES + unscaled.length];
      System.arraycopy(unscaled, 0, cell, Integer.BYTES, unscaled.length);
    }
    BigEndian.put(type.scale(), cell, 0, Integer.BYTES);
    return cell;
  }

  @Override
  public Object read(byte[] buffer, int offset, int length) {
    if (length <= Integer.BYTES || length > MAX_LENGTH) {
      throw Layout.wrongLength(length, type.simpleString(), "5 to " + MAX_LENGTH);
    }
    int scale = (int) BigEndian.get(buffer, offset, Integer.BYTES);
    int from = offset + Integer.BYTES;
    int count = length - Integer.BYTES;
    return fit(
        count <= Long.BYTES
            ? BigDecimal.valueOf(BigEndian.get(buffer, from, count), scale)
            : new BigDecimal(
                new BigInteger(Arrays.copyOfRange(buffer, from, from + count)), scale));
  }

  private Decimal fit(BigDecimal value) {
    try {
      return Numbers.decimal(value, type);
    } catch (Misfit e) {
      throw e.about(value, type);
    }
  }
}
