package dev.sluice.udf;

/**
 * An aggregate function. An instance is the partial result of some of a group's rows.
 *
 * <p>The class is public, has a public constructor with no parameters, and has one or more public
 * methods named {@code add}, whose parameters are the function's. Its fields, but for static and
 * transient ones, are its state, which is stored as SQL values. Rows are added and partials are
 * merged in any order, so the result must not depend on it.
 *
 * @param <A> the class itself
 * @param <R> the result, from which the function's SQL type is inferred
 */
public interface Aggregate<A extends Aggregate<A, R>, R> {
  /** Takes in the rows of another partial, which is not used again. */
  void merge(A other);

  /** The value for the rows so far, or null. It must leave the state as it is. */
  R result();

  /** Raise this when the same fields come to mean something else, so that old state is refused. */
  default int version() {
    return 1;
  }
}
