package dev.sluice.udf.foreign;

import dev.sluice.core.catalyst.Fold;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One of Spark's aggregate expressions, bound to a row of the arguments. A partial is its buffer.
 * That holds SQL values for a {@code UserDefinedAggregateFunction}, and an object for the others.
 */
final class ForeignFold implements Fold {
  private static final long serialVersionUID = 1L;

  private final ImperativeAggregate function;
  private final StructType columns;

  ForeignFold(ImperativeAggregate function) {
    this.function = function;
    this.columns = function.aggBufferSchema();
  }

  @Override
  public Keeping keeping() {
    return holdsObject() ? Keeping.WITHIN_BATCH : Keeping.STORED;
  }

  private boolean holdsObject() {
    return function instanceof TypedImperativeAggregate;
  }

  @SuppressWarnings("unchecked")
  private TypedImperativeAggregate<Object> typed() {
    return (TypedImperativeAggregate<Object>) function;
  }

  @Override
  public StructType partialType() {
    return columns;
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Object create() {
    InternalRow buffer = new GenericInternalRow(columns.size());
    function.initialize(buffer);
    return buffer;
  }

  @Override
  public void add(Object partial, @Nullable Object[] arguments) {
    function.update((InternalRow) partial, new GenericInternalRow(arguments));
  }

  @Override
  public void merge(Object partial, Object other) {
    function.merge((InternalRow) partial, save(other));
  }

  @Override
  public void subtract(Object partial, Object other) {
    throw new UnsupportedOperationException("Spark's aggregates cannot take rows back");
  }

  /** Hive may keep other objects for rows than for partials, and ends only the latter. */
  @Override
  public @Nullable Object result(Object partial) {
    Object whole = partial;
    if (holdsObject()) {
      whole = create();
      merge(whole, partial);
    }
    return InternalRow.copyValue(function.eval((InternalRow) whole));
  }

  @Override
  public InternalRow save(Object partial) {
    if (!holdsObject()) {
      return (InternalRow) partial;
    }
    Object buffer = ((GenericInternalRow) partial).values()[0];
    return new GenericInternalRow(new Object[] {typed().serialize(buffer)});
  }

  @Override
  public Object load(InternalRow saved) {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = saved.isNullAt(i) ? null : saved.get(i, columns.apply(i).dataType());
    }
    if (holdsObject()) {
      values[0] = typed().deserialize(saved.getBinary(0));
    }
    return new GenericInternalRow(values);
  }
}
