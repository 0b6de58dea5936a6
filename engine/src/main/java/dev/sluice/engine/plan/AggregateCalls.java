package dev.sluice.engine.plan;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.SparkLine;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.state.Layout;
import dev.sluice.state.aggregate.AggregateCall;
import dev.sluice.state.aggregate.Grouping;
import dev.sluice.state.rows.RowCodec;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.types.DataType;
import scala.Option;

/** The aggregate functions of one GROUP BY, and the columns that they need of its input. */
final class AggregateCalls {
  private final List<AggregateExpression> calls = new ArrayList<>();
  private final List<AggregateFunction> bound = new ArrayList<>();
  private final List<Integer> filters = new ArrayList<>();
  private final List<Expression> columns;
  private final String zone;

  /** Appends the functions' arguments to {@code columns}. */
  AggregateCalls(List<? extends NamedExpression> select, List<Expression> columns, ZoneId zone) {
    this.columns = columns;
    this.zone = zone.getId();
    for (NamedExpression column : select) {
      for (AggregateExpression call :
          Trees.collect((Expression) column, AggregateExpression.class)) {
        if (indexOf(call) < 0) {
          calls.add(call);
          bound.add(bind(evaluable(call.aggregateFunction())));
          filters.add(filter(call).map(this::place).orElse(RowCodec.UNUSED));
        }
      }
    }
  }

  List<AggregateExpression> calls() {
    return calls;
  }

  int indexOf(Expression call) {
    return Expressions.indexOf(calls, call);
  }

  List<AggregateCall> plan(Grouping grouping) {
    AggregateCall.Planner planner = new AggregateCall.Planner(grouping);
    return IntStream.range(0, calls.size())
        .mapToObj(i ->
            calls.get(i).isDistinct()
                ? planner.planDistinct(bound.get(i), filters.get(i))
                : planner.plan(bound.get(i), filters.get(i)))
        .collect(toList());
  }

  List<Layout.Part> parts(List<AggregateCall> planned) {
    List<Layout.Part> parts = new ArrayList<>();
    for (AggregateExpression call : calls) {
      String name =
          (call.isDistinct() ? "distinct " : "")
              + Descriptions.of(call.aggregateFunction())
              + filter(call).map(condition -> " where " + Descriptions.of(condition)).orElse("");
      parts.add(new Layout.Part(name, call.sql(), planned.get(parts.size()).layout()));
    }
    return parts;
  }

  /** FILTER came with Spark 3, as the fourth argument. */
  private static Optional<Expression> filter(AggregateExpression call) {
    Object filter = call.productElement(3);
    return filter instanceof Option && ((Option<?>) filter).isDefined()
        ? Optional.of((Expression) ((Option<?>) filter).get())
        : Optional.empty();
  }

  /** Some functions, such as median, only stand for another. */
  private static AggregateFunction evaluable(AggregateFunction function) {
    Expression actual = function;
    while (actual instanceof RuntimeReplaceable) {
      actual = SparkLine.replacement(actual);
    }
    if (!(actual instanceof DeclarativeAggregate || actual instanceof ImperativeAggregate)) {
      throw new SettingException(
          "sql",
          function.prettyName()
              + "() cannot be kept as state on this Spark. Write it with other aggregate functions.");
    }
    return (AggregateFunction) actual;
  }

  private AggregateFunction bind(AggregateFunction function) {
    Optional<DataType> summed = AggregateCall.summed(function);
    List<Expression> arguments = Seqs.list(function.children());
    arguments.replaceAll(argument -> {
      if (argument.foldable() && !summed.isPresent()) {
        return argument;
      }
      Expression value =
          summed.isPresent() ? new Cast(argument, summed.get(), Option.apply(zone)) : argument;
      return new BoundReference(place(value), value.dataType(), true);
    });
    return (AggregateFunction) function.withNewChildren(Seqs.of(arguments));
  }

  private int place(Expression value) {
    if (Expressions.indexOf(columns, value) < 0) {
      columns.add(value);
      return columns.size() - 1;
    }
    return Expressions.indexOf(columns, value);
  }
}
