package dev.sluice.udf.keys;

import dev.sluice.core.catalyst.Seqs;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.Label;
import dev.sluice.udf.calls.Scalar;
import dev.sluice.udf.calls.ScalarCall;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** {@code reverse_timestamp(time)}: {@code Long.MAX_VALUE} less the epoch milliseconds. */
final class ReverseTimestamp implements Scalar {
  static final Label LABEL = Label.builtIn("reverse_timestamp");

  private static final long serialVersionUID = 1L;

  private final int unitsPerMilli;

  private ReverseTimestamp(int unitsPerMilli) {
    this.unitsPerMilli = unitsPerMilli;
  }

  static Expression bind(List<Expression> arguments) {
    String types = Binder.types(arguments);
    if (!types.matches("\\((timestamp|timestamp_ntz|bigint)\\)")) {
      throw Binder.mismatch(
          "reverse_timestamp takes a timestamp, or epoch milliseconds as a bigint, not " + types);
    }
    return new ScalarCall(
        LABEL, new ReverseTimestamp(types.equals("(bigint)") ? 1 : 1000), Seqs.of(arguments));
  }

  @Override
  public DataType type() {
    return DataTypes.LongType;
  }

  /** A time before 1970 would overflow, and sort as the latest. */
  @Override
  public @Nullable Object apply(@Nullable Object[] arguments) {
    Long time = (Long) arguments[0];
    return time == null || time < 0 ? null : (Object) (Long.MAX_VALUE - time / unitsPerMilli);
  }
}
