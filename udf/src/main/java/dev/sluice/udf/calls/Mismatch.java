package dev.sluice.udf.calls;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Stands for a function whose arguments do not fit, so that Spark reports it with its line. */
public final class Mismatch implements Scalar {
  private static final long serialVersionUID = 1L;

  private final String reason;

  public Mismatch(String reason) {
    this.reason = reason;
  }

  String reason() {
    return reason;
  }

  @Override
  public DataType type() {
    return DataTypes.NullType;
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] arguments) {
    throw new IllegalArgumentException(reason);
  }
}
