package dev.sluice.engine.plan;

import static java.util.stream.Collectors.toList;

import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRegex;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Takes the window functions out of a parsed GROUP BY, since Spark's lines expand them differently
 * or not at all. A projection below it gives the analyser a column of the right name and type, and
 * marks the place for {@link StateCuts}.
 */
final class WindowMarks {
  private static final String CALL = "_sluice_window_call";
  private static final String TIME = "_sluice_window_time";

  private final List<WindowCall> calls = new ArrayList<>();

  /** A mark, once it is analysed. */
  static final class Mark {
    final WindowCall call;
    final Attribute window;
    final Optional<Expression> time;
    final LogicalPlan below;

    private Mark(WindowCall call, Attribute window, Optional<Expression> time, LogicalPlan below) {
      this.call = call;
      this.window = window;
      this.time = time;
      this.below = below;
    }
  }

  LogicalPlan place(LogicalPlan parsed) {
    return Trees.rewrite(parsed, node -> node instanceof Aggregate ? mark((Aggregate) node) : node);
  }

  private LogicalPlan mark(Aggregate aggregate) {
    List<UnresolvedFunction> found =
        Seqs.list(aggregate.expressions()).stream()
            .flatMap(expression -> Trees.collect(expression, UnresolvedFunction.class).stream())
            .filter(function -> WindowCall.kindOf(function).isPresent())
            .collect(toList());
    if (found.isEmpty()) {
      return aggregate;
    }
    UnresolvedFunction first = found.get(0);
    WindowCall call =
        new WindowCall(
            WindowCall.kindOf(first).orElseThrow(IllegalStateException::new),
            Seqs.list(first.children()));
    if (found.stream().anyMatch(other -> !other.toString().equalsIgnoreCase(first.toString()))) {
      throw call.misuse("is called beside another window, and a GROUP BY can have only one");
    }
    Expression column = UnresolvedAttribute.quoted(call.kind.column());
    return Trees.mapParts(
        aggregate,
        part ->
            part instanceof LogicalPlan
                ? below(call, (LogicalPlan) part)
                : Trees.rewrite(part, node -> found.contains(node) ? column : node));
  }

  private LogicalPlan below(WindowCall call, LogicalPlan child) {
    String name = call.kind.column();
    DataType bound =
        call.kind == WindowCall.Kind.COUNT_WINDOW ? DataTypes.LongType : DataTypes.TimestampType;
    Expression window = Expressions.nullOf(new StructType().add("start", bound).add("end", bound));
    calls.add(call);
    return Expressions.project(
        Arrays.<NamedExpression>asList(
            Expressions.alias(Expressions.integer(calls.size() - 1), CALL),
            Expressions.alias(window, name),
            Expressions.alias(call.time.orElse(Expressions.TRUE), TIME),
            new UnresolvedRegex("(?s)(?!" + name + "$).*", Option.empty(), false)),
        child);
  }

  /** The mark that this node is, if it is one. */
  Optional<Mark> at(LogicalPlan node) {
    if (!(node instanceof Project)
        || node.output().isEmpty()
        || !node.output().head().name().equals(CALL)) {
      return Optional.empty();
    }
    List<NamedExpression> columns = Seqs.list(((Project) node).projectList());
    if (!(columns.get(0) instanceof Alias)) {
      return Optional.empty();
    }
    WindowCall call = calls.get((Integer) ((Literal) ((Alias) columns.get(0)).child()).value());
    return Optional.of(
        new Mark(
            call,
            columns.get(1).toAttribute(),
            call.time.map(parsed -> ((Alias) columns.get(2)).child()),
            ((Project) node).child()));
  }

  /** Throws if the plan has a mark that no stateful operator has taken. */
  void requireNone(LogicalPlan plan) {
    for (LogicalPlan node : Trees.collect(plan, LogicalPlan.class)) {
      at(node)
          .ifPresent(mark -> {
            throw mark.call.misuse("works only in a plain GROUP BY over a stream");
          });
    }
  }
}
