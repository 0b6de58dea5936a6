package dev.sluice.udf.calls;

import dev.sluice.core.catalyst.Fold;
import dev.sluice.core.catalyst.Seqs;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/** The call of a {@link Fold} in a plan. Its members are those that all Spark lines ask for. */
public final class FoldCall extends TypedImperativeAggregate<Object>
    implements Fold.Call, Serializable {
  private static final long serialVersionUID = 1L;

  private final GuardedFold fold;
  private final Expression[] arguments;
  private final int ownOffset;
  private final int inputOffset;
  private transient @Nullable UnsafeProjection packer;

  /** The offsets are those of the partial in Spark's own buffer, and in one that it merges. */
  public FoldCall(GuardedFold fold, Seq<Expression> arguments, int ownOffset, int inputOffset) {
    this.fold = fold;
    this.arguments = Seqs.list(arguments).toArray(new Expression[0]);
    this.ownOffset = ownOffset;
    this.inputOffset = inputOffset;
  }

  @Override
  public Fold fold() {
    return fold;
  }

  @Override
  public Object createAggregationBuffer() {
    return fold.create();
  }

  @Override
  public Object update(Object partial, InternalRow row) {
    @Nullable Object[] values = new Object[arguments.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = arguments[i].eval(row);
    }
    fold.add(partial, values);
    return partial;
  }

  @Override
  public Object merge(Object partial, Object other) {
    fold.merge(partial, other);
    return partial;
  }

  @Override
  public @Nullable Object eval(Object partial) {
    return fold.result(partial);
  }

  @Override
  public byte[] serialize(Object partial) {
    if (packer == null) {
      packer = UnsafeProjection.create(fold.partialType());
    }
    return packer.apply(fold.save(partial)).copy().getBytes();
  }

  @Override
  public Object deserialize(byte[] bytes) {
    UnsafeRow saved = new UnsafeRow(fold.partialType().size());
    saved.pointTo(bytes, bytes.length);
    return fold.load(saved);
  }

  @Override
  public DataType dataType() {
    return fold.type();
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public String prettyName() {
    return fold.label().definition();
  }

  @Override
  public String sql(boolean distinct) {
    return fold.label().sql(distinct ? "DISTINCT " : "", Arrays.asList(arguments));
  }

  @Override
  public scala.collection.immutable.List<Expression> children() {
    return Seqs.of(Arrays.asList(arguments));
  }

  /** Spark 3's. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
    return new FoldCall(fold, children, ownOffset, inputOffset);
  }

  /** Spark 4's. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> children) {
    return new FoldCall(fold, children, ownOffset, inputOffset);
  }

  @Override
  public int mutableAggBufferOffset() {
    return ownOffset;
  }

  @Override
  public int inputAggBufferOffset() {
    return inputOffset;
  }

  @Override
  public ImperativeAggregate withNewMutableAggBufferOffset(int offset) {
    return new FoldCall(fold, children(), offset, inputOffset);
  }

  @Override
  public ImperativeAggregate withNewInputAggBufferOffset(int offset) {
    return new FoldCall(fold, children(), ownOffset, offset);
  }

  @Override
  public int productArity() {
    return 4;
  }

  @Override
  public Object productElement(int index) {
    return Arrays.asList(fold, children(), ownOffset, inputOffset).get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof FoldCall;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof FoldCall)) {
      return false;
    }
    FoldCall call = (FoldCall) other;
    return fold.label().equals(call.fold.label())
        && Arrays.equals(arguments, call.arguments)
        && ownOffset == call.ownOffset
        && inputOffset == call.inputOffset;
  }

  @Override
  public int hashCode() {
    return Objects.hash(fold.label(), Arrays.hashCode(arguments));
  }
}
