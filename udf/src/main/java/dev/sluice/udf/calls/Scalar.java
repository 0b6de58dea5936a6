package dev.sluice.udf.calls;

import java.io.Serializable;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A function of one row, for certain argument types. Sent to executors, where each task has its own
 * copy.
 */
public interface Scalar extends Serializable {
  DataType type();

  /** From Catalyst values, which are only read during the call, to a Catalyst value. */
  @Nullable Object apply(@Nullable Object[] arguments) throws Throwable;

  default boolean isDeterministic() {
    return true;
  }

  /**
   * A Java expression that does the work of {@link #apply}.
   *
   * @param arguments the variables that hold the Catalyst values, as objects
   * @param references gives an expression for an object that the code needs, as a public type
   */
  default String code(List<String> arguments, BiFunction<Object, Class<?>, String> references) {
    return String.format(
        "%s.apply(new Object[] {%s})",
        references.apply(this, Scalar.class), String.join(", ", arguments));
  }
}
