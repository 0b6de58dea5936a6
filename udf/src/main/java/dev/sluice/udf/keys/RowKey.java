package dev.sluice.udf.keys;

import dev.sluice.core.catalyst.Seqs;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.Label;
import dev.sluice.udf.calls.Scalar;
import dev.sluice.udf.calls.ScalarCall;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * {@code row_key(a, b, ...)}: bytes that sort as the values do, the first value first. Each part
 * ends itself, so the key of the first few values is a prefix of just the keys that have them. A
 * part's bytes do not depend on how wide its type is.
 */
final class RowKey implements Scalar {
  static final Label LABEL = Label.builtIn("row_key");

  private static final long serialVersionUID = 1L;
  private static final String TYPES =
      "string|binary|boolean|(tiny|small|big)?int|float|double|decimal.*|date|timestamp(_ntz)?";

  /** Its size, up to 38 digits and its end. */
  private static final int LONGEST_DECIMAL = 40;

  private static final int ZERO = 0x80;

  /**
   * Makes the size of any decimal positive: the first digit is at most 38 places from the point.
   */
  private static final int EXPONENT_BIAS = 64;

  private RowKey() {}

  static Expression bind(List<Expression> arguments) {
    if (arguments.isEmpty()
        || !arguments.stream().allMatch(part -> part.dataType().catalogString().matches(TYPES))) {
      throw Binder.mismatch(
          "row_key takes one or more strings, binaries, numbers, booleans, dates or timestamps, not "
              + Binder.types(arguments));
    }
    return new ScalarCall(LABEL, new RowKey(), Seqs.of(arguments));
  }

  @Override
  public DataType type() {
    return DataTypes.BinaryType;
  }

  /** A null part gives no key, or all rows that lack it would silently overwrite each other. */
  @Override
  public @Nullable Object apply(@Nullable Object[] arguments) {
    int room = 0;
    for (Object part : arguments) {
      if (part == null) {
        return null;
      }
      room += room(part);
    }
    ByteBuffer key = ByteBuffer.allocate(room);
    for (Object part : arguments) {
      put(key, part);
    }
    return key.hasRemaining() ? Arrays.copyOf(key.array(), key.position()) : key.array();
  }

  private static int room(Object part) {
    if (part instanceof UTF8String) {
      return 2 * ((UTF8String) part).numBytes() + 1;
    }
    if (part instanceof byte[]) {
      return 2 * ((byte[]) part).length + 1;
    }
    return part instanceof Decimal ? LONGEST_DECIMAL : Long.BYTES;
  }

  private static void put(ByteBuffer key, @Nullable Object part) {
    if (part instanceof UTF8String) {
      putBytes(key, ((UTF8String) part).getBytes());
    } else if (part instanceof byte[]) {
      putBytes(key, (byte[]) part);
    } else if (part instanceof Boolean) {
      key.put((byte) ((Boolean) part ? 1 : 0));
    } else if (part instanceof Decimal) {
      putDecimal(key, ((Decimal) part).toJavaBigDecimal().stripTrailingZeros());
    } else if (part instanceof Double || part instanceof Float) {
      // Adding zero turns -0.0 into 0.0.
      long bits = Double.doubleToLongBits(((Number) part).doubleValue() + 0.0);
      key.putLong(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
    } else if (part instanceof Number) {
      key.putLong(((Number) part).longValue() ^ Long.MIN_VALUE);
    }
  }

  /** 00 ends the part, so 00 and 01 within it become 01 01 and 01 02. */
  private static void putBytes(ByteBuffer key, byte[] bytes) {
    for (byte next : bytes) {
      if (next == 0 || next == 1) {
        key.put((byte) 1).put((byte) (next + 1));
      } else {
        key.put(next);
      }
    }
    key.put((byte) 0);
  }

  /** A larger negative number comes first, so all its bytes are inverted. */
  private static void putDecimal(ByteBuffer key, BigDecimal value) {
    if (value.signum() == 0) {
      key.put((byte) ZERO);
      return;
    }
    int mask = value.signum() < 0 ? 0xFF : 0;
    key.put((byte) ((ZERO + EXPONENT_BIAS + value.precision() - value.scale()) ^ mask));
    String digits = value.unscaledValue().abs().toString();
    for (int i = 0; i < digits.length(); i++) {
      key.put((byte) (digits.charAt(i) ^ mask));
    }
    key.put((byte) mask);
  }
}
