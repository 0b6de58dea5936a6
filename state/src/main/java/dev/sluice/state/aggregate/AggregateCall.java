package dev.sluice.state.aggregate;

import static java.util.stream.Collectors.joining;

import dev.sluice.core.catalyst.Fold;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.state.rows.RowCodec;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.HyperLogLogPlusPlus;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** One aggregate function of a query, and how its partials are kept. Sent to executors. */
public final class AggregateCall implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final List<String> BY_ORDER =
      Arrays.asList("First", "Last", "AnyValue", "CollectList");
  private static final List<String> IGNORE_REPEATS =
      Arrays.asList("Min", "Max", "MinBy", "MaxBy", "CollectSet", "HyperLogLogPlusPlus");

  final Accumulator.Factory factory;
  final int filter;

  private final String layout;

  private AggregateCall(Accumulator.Factory factory, String layout, int filter) {
    this.factory = factory;
    this.layout = layout;

    this.filter = filter;
  }

  /** The type to cast the function's argument to, if it is a sum or an average of numbers. */
  public static Optional<DataType> summed(AggregateFunction function) {
    if (!function.nodeName().matches("Sum|Average")) {
      return Optional.empty();
    }
    DataType argument = function.children().head().dataType();
    return argument instanceof NumericType
        ? Optional.of(argument instanceof DecimalType ? argument : function.dataType())
        : Optional.empty();
  }

  /** Names what a stored partial holds. Only a partial of the same layout can be carried on. */
  public String layout() {
    return layout;
  }

  /** Plans the calls of one aggregation. */
  public static final class Planner {
    private final StructType input;
    private final Rank rank;
    private final boolean retracts;

    public Planner(Grouping grouping) {
      this.input = grouping.input.columns();
      this.rank = grouping.rank();
      this.retracts = grouping.input.isTable();
    }

    /**
     * The function's arguments are constants, or bound to the input. {@code filter} is the place of
     * its FILTER condition, if it has one.
     */
    public AggregateCall plan(AggregateFunction function, int filter) {
      String name = function.nodeName();
      DataType type = function.dataType();
      int[] arguments = ordinals(function);
      boolean plain =
          Seqs.list(function.children()).stream()
              .noneMatch(child -> child.foldable() && child.nullable());
      if (name.equals("Count") && plain) {
        return new AggregateCall(() -> () -> new Total(arguments), "a count", filter);
      }
      if (summed(function).isPresent() && arguments.length == 1) {
        DataType argument = input.apply(arguments[0]).dataType();
        return new AggregateCall(
            Total.sum(arguments[0], argument, type, mode(name)),
            "a sum of " + argument.catalogString(),
            filter);
      }
      if (Folded.serves(function, retracts ? Fold.Keeping.REVERSIBLE : Fold.Keeping.STORED)) {
        return new AggregateCall(Folded.of(function), Folded.layout(function), filter);
      }
      if (retracts) {
        return bag(function, IGNORE_REPEATS.contains(name) ? 1 : Long.MAX_VALUE, filter);
      }
      return appending(function, filter);
    }

    /** Likewise for a function with DISTINCT. */
    public AggregateCall planDistinct(AggregateFunction function, int filter) {
      int[] arguments = ordinals(function);
      return function.nodeName().equals("Count") && arguments.length == function.children().size()
          ? new AggregateCall(
              Bag.countDistinct(new RowCodec(input, arguments)),
              "a count of distinct " + types(arguments),
              filter)
          : bag(function, 1, filter);
    }

    private AggregateCall appending(AggregateFunction function, int filter) {
      String name = function.nodeName();
      if (BY_ORDER.contains(name)) {
        int[] arguments = ordinals(function);
        return new AggregateCall(
            Sequence.of(new RowCodec(input, arguments), alone(function), rank),
            "a sequence of " + types(arguments),
            filter);
      }
      if (function instanceof DeclarativeAggregate || function instanceof HyperLogLogPlusPlus) {
        StructField[] fields = function.aggBufferSchema().fields();
        String types =
            Arrays.stream(fields)
                .map(field -> field.dataType().catalogString())
                .distinct()
                .collect(joining(", "));
        return new AggregateCall(
            Buffered.of(function), "a buffer of " + fields.length + " " + types, filter);
      }
      return bag(function, IGNORE_REPEATS.contains(name) ? 1 : Long.MAX_VALUE, filter);
    }

    private AggregateCall bag(AggregateFunction function, long repeats, int filter) {
      int[] arguments = ordinals(function);
      return new AggregateCall(
          Bag.of(new RowCodec(input, arguments), alone(function), repeats),
          "the values of " + types(arguments),
          filter);
    }

    private Total.Mode mode(String function) {
      if (function.equals("Sum")) {
        return retracts ? Total.Mode.CHANGING_SUM : Total.Mode.SUM;
      }
      return retracts ? Total.Mode.CHANGING_AVERAGE : Total.Mode.AVERAGE;
    }

    private String types(int[] ordinals) {
      return Arrays.stream(ordinals)
          .mapToObj(ordinal -> input.apply(ordinal).dataType().catalogString())
          .collect(joining(", "));
    }

    private static int[] ordinals(AggregateFunction function) {
      return Trees.collect(function, BoundReference.class).stream()
          .mapToInt(BoundReference::ordinal)
          .toArray();
    }

    /** The function, bound to a row of just its arguments. */
    private static AggregateFunction alone(AggregateFunction function) {
      int[] next = {0};
      return Trees.rewrite(
          function,
          node -> node instanceof BoundReference ? Trees.withArgument(node, 0, next[0]++) : node);
    }
  }
}
