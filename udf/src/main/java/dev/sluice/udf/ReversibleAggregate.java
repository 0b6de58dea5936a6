package dev.sluice.udf;

/**
 * An aggregate that can follow a table's updates and deletes in its own fields. For any other, each
 * group keeps all its distinct values, and is computed anew when it changes.
 *
 * @param <A> the class itself
 * @param <R> the result
 */
public interface ReversibleAggregate<A extends ReversibleAggregate<A, R>, R>
    extends Aggregate<A, R> {
  /** Takes out the rows of another partial, each of which was added to this one before. */
  void subtract(A other);
}
