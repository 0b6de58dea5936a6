package dev.sluice.udf.keys;

import dev.sluice.core.catalyst.Seqs;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.Label;
import dev.sluice.udf.calls.Scalar;
import dev.sluice.udf.calls.ScalarCall;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * {@code salt(key, buckets)}: the CRC-32 of the key's bytes modulo the buckets, in digits of one
 * width. Any language that reads the table has that checksum.
 */
final class Salt implements Scalar {
  static final Label LABEL = Label.builtIn("salt");

  private static final long serialVersionUID = 1L;

  private final int buckets;
  private final int width;

  private Salt(int buckets) {
    this.buckets = buckets;
    this.width = Integer.toString(buckets - 1).length();
  }

  static Expression bind(List<Expression> arguments) {
    Object buckets =
        arguments.size() == 2 && arguments.get(1) instanceof Literal
            ? ((Literal) arguments.get(1)).value()
            : null;
    if (!(buckets instanceof Integer) || (Integer) buckets < 1) {
      throw Binder.mismatch("salt takes a key and a number of buckets, as in salt(id, 16)");
    }
    Expression key = arguments.get(0);
    String type = key.dataType().catalogString();
    if (!type.matches("string|binary|(tiny|small|big)?int|decimal\\(\\d+,0\\)")) {
      throw Binder.mismatch(
          "salt takes a string, binary or whole number, not "
              + type
              + ". Cast it, or wrap it in row_key()");
    }
    Expression bytes = type.equals("binary") ? key : Binder.cast(key, DataTypes.StringType);
    return new ScalarCall(
        LABEL, new Salt((Integer) buckets), Seqs.of(Arrays.asList(bytes, arguments.get(1))));
  }

  @Override
  public DataType type() {
    return DataTypes.StringType;
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] arguments) {
    Object key = arguments[0];
    if (key == null) {
      return null;
    }
    CRC32 checksum = new CRC32();
    checksum.update(key instanceof UTF8String ? ((UTF8String) key).getBytes() : (byte[]) key);
    long bucket = checksum.getValue() % buckets;
    byte[] digits = new byte[width];
    for (int i = width - 1; i >= 0; i--, bucket /= 10) {
      digits[i] = (byte) ('0' + bucket % 10);
    }
    return UTF8String.fromBytes(digits);
  }
}
