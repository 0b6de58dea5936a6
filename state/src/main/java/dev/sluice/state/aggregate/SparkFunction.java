package dev.sluice.state.aggregate;

import static java.util.stream.Collectors.toList;

import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.Trees;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.codegen.BaseMutableProjection;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateMutableProjection;
import org.jspecify.annotations.Nullable;

/** One of Spark's aggregate functions, run on a buffer of ours. Sent to executors. */
abstract class SparkFunction implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The function's arguments are constants, or bound to the rows that it will be given. */
  static SparkFunction of(AggregateFunction function) {
    return function instanceof DeclarativeAggregate
        ? new Declarative((DeclarativeAggregate) function)
        : new Imperative((ImperativeAggregate) function);
  }

  abstract Runner open();

  /** For one task. */
  interface Runner {
    InternalRow newBuffer();

    void update(InternalRow buffer, InternalRow row);

    void merge(InternalRow buffer, InternalRow other);

    @Nullable Object result(InternalRow buffer);

    /** Takes in the row so many times, in steps that double. */
    default void repeat(InternalRow buffer, InternalRow row, long times) {
      InternalRow power = newBuffer();
      update(power, row);
      for (long left = times; left > 0; left >>= 1) {
        if ((left & 1) != 0) {
          merge(buffer, power);
        }
        InternalRow twice = newBuffer();
        merge(twice, power);
        merge(twice, power);
        power = twice;
      }
    }
  }

  private static final class Declarative extends SparkFunction {
    private static final long serialVersionUID = 1L;

    private final List<Expression> initial;
    private final List<Expression> update;
    private final List<Expression> merge;
    private final List<Expression> result;

    Declarative(DeclarativeAggregate function) {
      List<Attribute> buffers = new ArrayList<>(Seqs.list(function.aggBufferAttributes()));
      int size = buffers.size();
      buffers.addAll(Seqs.list(function.inputAggBufferAttributes()));
      // Each runs on the buffer, joined with an input row or with another buffer.
      Function<List<Expression>, List<Expression>> bind =
          all ->
              all.stream()
                  .map(one -> Expressions.bind(shift(one, size), buffers))
                  .collect(toList());
      initial = Seqs.list(function.initialValues());
      update = bind.apply(Seqs.list(function.updateExpressions()));
      merge = bind.apply(Seqs.list(function.mergeExpressions()));
      result = bind.apply(Collections.singletonList(function.evaluateExpression()));
    }

    private static Expression shift(Expression expression, int places) {
      return Trees.rewrite(
          expression,
          node ->
              node instanceof BoundReference
                  ? Trees.withArgument(node, 0, ((BoundReference) node).ordinal() + places)
                  : node);
    }

    private static BaseMutableProjection compile(List<Expression> expressions) {
      return (BaseMutableProjection)
          GenerateMutableProjection.generate(
              Seqs.<Expression>of(expressions), Seqs.<Attribute>empty(), false);
    }

    @Override
    Runner open() {
      Object[] start = initial.stream().map(value -> value.eval(InternalRow.empty())).toArray();
      BaseMutableProjection updater = compile(update);
      BaseMutableProjection merger = compile(merge);
      BaseMutableProjection evaluator = compile(result);
      JoinedRow both = new JoinedRow();
      return new Runner() {
        @Override
        public InternalRow newBuffer() {
          return new GenericInternalRow(start.clone());
        }

        @Override
        public void update(InternalRow buffer, InternalRow row) {
          updater.target(buffer);
          updater.apply(both.apply(buffer, row));
        }

        @Override
        public void merge(InternalRow buffer, InternalRow other) {
          merger.target(buffer);
          merger.apply(both.apply(buffer, other));
        }

        @Override
        public @Nullable Object result(InternalRow buffer) {
          Object[] value = new Object[1];
          evaluator.target(new GenericInternalRow(value));
          evaluator.apply(buffer);
          return value[0];
        }
      };
    }
  }

  private static final class Imperative extends SparkFunction implements Runner {
    private static final long serialVersionUID = 1L;

    private final ImperativeAggregate function;
    private final int size;

    Imperative(ImperativeAggregate function) {
      this.function = function.withNewMutableAggBufferOffset(0).withNewInputAggBufferOffset(0);
      this.size = function.aggBufferSchema().size();
    }

    @Override
    Runner open() {
      return this;
    }

    @Override
    public InternalRow newBuffer() {
      InternalRow buffer = new GenericInternalRow(size);
      function.initialize(buffer);
      return buffer;
    }

    @Override
    public void update(InternalRow buffer, InternalRow row) {
      function.update(buffer, row);
    }

    @Override
    @SuppressWarnings("unchecked")
    public void merge(InternalRow buffer, InternalRow other) {
      if (function instanceof TypedImperativeAggregate) {
        // Its merge of rows expects the other's object as bytes.
        buffer.update(
            0,
            ((TypedImperativeAggregate<Object>) function)
                .merge(buffer.get(0, null), other.get(0, null)));
      } else {
        function.merge(buffer, other);
      }
    }

    @Override
    public @Nullable Object result(InternalRow buffer) {
      return InternalRow.copyValue(function.eval(buffer));
    }
  }
}
