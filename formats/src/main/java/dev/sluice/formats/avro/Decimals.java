package dev.sluice.formats.avro;

import dev.sluice.formats.Misfit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** Avro's decimals, which are never rounded: a value fits its type exactly or not at all. */
final class Decimals {
  /** Printing and rescaling take more than linear time, so both are bounded. */
  static final int MAX_BYTES = 1024;

  static final int MAX_SCALE = 2500;

  private Decimals() {}

  static Step step(
      ToIntFunction<AvroInput> length, int writtenScale, Schema reader, Target target) {
    LogicalTypes.Decimal type = Logical.decimal(reader);
    int precision = type.getPrecision();
    int scale = type.getScale();
    if (precision > DecimalType.MAX_PRECISION()) {
      return Leaves.text(
          target, in -> fit(read(in, length.applyAsInt(in), writtenScale), type).toPlainString());
    }
    int compactDigits = Math.min(precision, Decimal.MAX_LONG_DIGITS());
    long compactBound = writtenScale == scale ? BigInteger.TEN.pow(compactDigits).longValue() : 0;
    return Step.action(
        target,
        (in, row) -> {
          int size = length.applyAsInt(in);
          BigDecimal value;
          if (size > 0 && size <= Long.BYTES) {
            long unscaled = readUnscaled(in, size);
            if (unscaled < compactBound && unscaled > -compactBound) {
              row.update(target.from, Decimal.createUnsafe(unscaled, precision, scale));
              return;
            }
            value = BigDecimal.valueOf(unscaled, writtenScale);
          } else {
            value = read(in, size, writtenScale);
          }
          row.update(target.from, Decimal.apply(fit(value, type), precision, scale));
        });
  }

  /** Reads a {@code big-decimal}, whose bytes hold an unscaled value and then its scale. */
  static String readBigDecimal(AvroInput in) {
    AvroInput parts = new AvroInput().reset(in.readBytes(in.readLength()), 0);
    byte[] unscaled = parts.readBytes(parts.readLength());
    return of(unscaled, parts.readInt()).toPlainString();
  }

  static BigDecimal of(byte[] unscaled, int scale) {
    if (unscaled.length == 0 || unscaled.length > MAX_BYTES) {
      throw new Misfit("a decimal has 1 to " + MAX_BYTES + " bytes, not " + unscaled.length);
    }
    return bounded(new BigDecimal(new BigInteger(unscaled), scale));
  }

  /** The bytes that {@code schema}, a decimal over bytes or fixed, holds for a value. */
  static byte[] unscaledBytes(BigDecimal value, Schema schema) {
    byte[] minimal = fit(value, Logical.decimal(schema)).unscaledValue().toByteArray();
    if (schema.getType() != Schema.Type.FIXED) {
      return minimal;
    }
    byte[] padded = new byte[schema.getFixedSize()];
    Arrays.fill(padded, (byte) (value.signum() < 0 ? -1 : 0));
    System.arraycopy(minimal, 0, padded, padded.length - minimal.length, minimal.length);
    return padded;
  }

  private static BigDecimal fit(BigDecimal value, LogicalTypes.Decimal type) {
    BigDecimal scaled = bounded(value).setScale(type.getScale(), RoundingMode.DOWN);
    if (scaled.compareTo(value) != 0 || scaled.precision() > type.getPrecision()) {
      throw new Misfit(
          value + " does not fit decimal(" + type.getPrecision() + "," + type.getScale() + ")");
    }
    return scaled;
  }

  private static BigDecimal bounded(BigDecimal value) {
    if (value.scale() > MAX_SCALE || value.scale() < -MAX_SCALE) {
      throw new Misfit("a decimal's scale is at most " + MAX_SCALE + ", not " + value.scale());
    }
    return value;
  }

  private static BigDecimal read(AvroInput in, int size, int scale) {
    return of(in.readBytes(size), scale);
  }

  private static long readUnscaled(AvroInput in, int size) {
    byte[] bytes = in.bytes();
    int start = in.take(size);
    long unscaled = bytes[start];
    for (int i = 1; i < size; i++) {
      unscaled = unscaled << 8 | (bytes[start + i] & 0xff);
    }
    return unscaled;
  }
}
