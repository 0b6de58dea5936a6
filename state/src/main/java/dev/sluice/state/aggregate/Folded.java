package dev.sluice.state.aggregate;

import dev.sluice.core.catalyst.Fold;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.state.rows.RowCodec;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.jspecify.annotations.Nullable;

/**
 * The partial of a user's aggregate. Rows that are taken back gather in a second partial, which is
 * subtracted only once it has met the stored one: the function never sees a negative count.
 */
final class Folded implements Accumulator {
  private final Fold fold;
  private final RowCodec codec;
  private final Expression[] arguments;
  private final @Nullable Object[] values;
  private @Nullable Object added;
  private @Nullable Object removed;

  private Folded(Fold fold, RowCodec codec, Expression[] arguments, @Nullable Object[] values) {
    this.fold = fold;
    this.codec = codec;
    this.arguments = arguments;
    this.values = values;
  }

  /** Whether the function is a user's whose partials go at least this far. */
  static boolean serves(AggregateFunction function, Fold.Keeping needed) {
    return function instanceof Fold.Call
        && ((Fold.Call) function).fold().keeping().compareTo(needed) >= 0;
  }

  static String layout(AggregateFunction function) {
    Fold fold = ((Fold.Call) function).fold();
    return "version " + fold.version() + " of " + fold.partialType().catalogString();
  }

  static Factory of(AggregateFunction bound) {
    Fold fold = ((Fold.Call) bound).fold();
    RowCodec codec = RowCodec.ofAll(fold.partialType());
    Expression[] arguments = Seqs.list(bound.children()).toArray(new Expression[0]);
    return () -> {
      @Nullable Object[] values = new Object[arguments.length];
      return () -> new Folded(fold, codec, arguments, values);
    };
  }

  @Override
  public void add(InternalRow row, int weight) {
    for (int i = 0; i < values.length; i++) {
      values[i] = arguments[i].eval(row);
    }
    if (weight > 0) {
      fold.add(added(), values);
    } else {
      removed = removed == null ? fold.create() : removed;
      fold.add(removed, values);
    }
  }

  @Override
  public void merge(ByteReader in) {
    added = merged(added, in);
    if (in.hasMore()) {
      removed = merged(removed, in);
    }
  }

  private Object merged(@Nullable Object partial, ByteReader in) {
    Object other = fold.load(codec.readAlone(in));
    if (partial == null) {
      return other;
    }
    fold.merge(partial, other);
    return partial;
  }

  @Override
  public void write(ByteWriter out) {
    codec.write(fold.save(added()), out);
    if (removed != null) {
      codec.write(fold.save(removed), out);
    }
  }

  @Override
  public void settle(Members members) {
    subtract();
  }

  @Override
  public @Nullable Object result() {
    subtract();
    return fold.result(added());
  }

  private void subtract() {
    if (removed != null) {
      fold.subtract(added(), removed);
      removed = null;
    }
  }

  private Object added() {
    if (added == null) {
      added = fold.create();
    }
    return added;
  }
}
