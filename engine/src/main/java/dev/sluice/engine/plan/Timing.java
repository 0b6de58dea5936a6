package dev.sluice.engine.plan;

import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.state.EventTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.types.StructType;

/** What is known of a column that a watermark bounds. */
final class Timing {
  /** In place of a field of a struct: the column itself. */
  static final int WHOLE_COLUMN = -1;

  static final int START = 0;
  static final int END = 1;

  final EventTime time;

  /** Columns with an equal base are that one time, shifted by at least and at most so much. */
  final Object base;

  final long leastShift;
  final long mostShift;

  /**
   * Whether all rows with one value of it come in the same batch, as those of a closed window do.
   */
  final boolean comesAtOnce;

  Timing(EventTime time, Object base, long leastShift, long mostShift, boolean comesAtOnce) {
    this.time = time;
    this.base = base;
    this.leastShift = leastShift;
    this.mostShift = mostShift;
    this.comesAtOnce = comesAtOnce;
  }

  /** Follows an expression of an analysed plan's columns down to the time that it is, if any. */
  static Optional<Timing> of(LogicalPlan plan, Expression expression) {
    return trace(plan, expression, WHOLE_COLUMN);
  }

  static Optional<Timing> trace(LogicalPlan plan, Expression expression, int field) {
    if (expression instanceof Alias
        || (expression instanceof Cast
            && expression.dataType().sameType(((Cast) expression).child().dataType()))) {
      return trace(plan, expression.children().head(), field);
    }
    if (expression instanceof GetStructField && field == WHOLE_COLUMN) {
      return trace(plan, expression.children().head(), ((GetStructField) expression).ordinal());
    }
    if (!(expression instanceof Attribute)) {
      return Optional.empty();
    }
    int ordinal = Expressions.indexOf(Expressions.output(plan), expression);
    return ordinal < 0 ? Optional.empty() : column(plan, ordinal, field);
  }

  private static Optional<Timing> column(LogicalPlan plan, int ordinal, int field) {
    Attribute column = plan.output().apply(ordinal);
    List<LogicalPlan> children = Seqs.list(plan.children());
    if (children.isEmpty()) {
      return leaf(plan, ordinal, field);
    }
    if (plan instanceof Project) {
      return trace(
          children.get(0), (Expression) ((Project) plan).projectList().apply(ordinal), field);
    }
    if (plan instanceof Aggregate) {
      return trace(
          children.get(0),
          (Expression) ((Aggregate) plan).aggregateExpressions().apply(ordinal),
          field);
    }
    if (plan instanceof Union) {
      return union(children, ordinal, field);
    }
    return children.stream()
        .filter(
            child -> child.outputSet().contains(column) && !isPadded(plan, children.indexOf(child)))
        .findFirst()
        .flatMap(child -> trace(child, column, field));
  }

  /** Whether the node is a join that may put nulls in place of this side. */
  private static boolean isPadded(LogicalPlan node, int side) {
    return node instanceof Join && JoinStage.keeps((Join) node, 1 - side);
  }

  private static Optional<Timing> leaf(LogicalPlan leaf, int ordinal, int field) {
    Optional<Source> source = Placeholder.subject(leaf, Source.class);
    if (source.isPresent()) {
      return source
          .get()
          .timeIn(ordinal)
          .map(time -> new Timing(time, leaf.output().apply(ordinal).exprId(), 0, 0, false));
    }
    Optional<Pipeline> pipeline = Placeholder.subject(leaf, Pipeline.class);
    return pipeline.isPresent()
        ? column(pipeline.get().analysed(), ordinal, field)
        : Placeholder.subject(leaf, Stage.class).flatMap(stage -> stage.timing(ordinal, field));
  }

  private static Optional<Timing> union(List<LogicalPlan> branches, int ordinal, int field) {
    List<EventTime> times = new ArrayList<>();
    branches.forEach(
        branch -> column(branch, ordinal, field).ifPresent(timing -> times.add(timing.time)));
    if (times.size() < branches.size()
        || times.stream().map(EventTime::isProcessingTime).distinct().count() > 1) {
      return Optional.empty();
    }
    Object base = Arrays.asList(branches.get(0).output().apply(ordinal).exprId(), field);
    return times.stream().reduce(EventTime::and).map(time -> new Timing(time, base, 0, 0, false));
  }

  /** Whether the node is an OVER or a GROUP BY that never looks beyond one closed window. */
  static boolean isWithinWindows(LogicalPlan node) {
    List<Expression> groups =
        node instanceof Aggregate
            ? Seqs.list(((Aggregate) node).groupingExpressions())
            : Seqs.list(((Window) node).partitionSpec());
    return groups.stream()
        .map(group ->
            trace(
                node.children().head(),
                group,
                group.dataType() instanceof StructType ? END : WHOLE_COLUMN))
        .anyMatch(timing -> timing.isPresent() && timing.get().comesAtOnce);
  }
}
