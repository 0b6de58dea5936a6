package dev.sluice.udf.foreign;

import dev.sluice.udf.calls.Scalar;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** One of Spark's expressions, bound to a row of the arguments. */
final class ForeignScalar implements Scalar {
  private static final long serialVersionUID = 1L;

  private final Expression call;
  private final DataType type;
  private final boolean deterministic;

  ForeignScalar(Expression call) {
    this.call = call;
    this.type = call.dataType();
    this.deterministic = call.deterministic();
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public boolean isDeterministic() {
    return deterministic;
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] arguments) {
    return call.eval(new GenericInternalRow(arguments));
  }
}
