package dev.sluice.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.sluice.conf.PipelineConf;
import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.SparkLine;
import dev.sluice.core.catalyst.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/** Analyses one pipeline, and replaces each GROUP BY, DISTINCT and stream join in it by a stage. */
final class StateCuts {
  private final Context context;
  private final PipelineConf conf;
  private final WindowMarks marks = new WindowMarks();
  private final Map<String, Integer> counts = new HashMap<>();

  StateCuts(Context context, PipelineConf conf) {
    this.context = context;
    this.conf = conf;
  }

  Dataset<Row> analyse(LogicalPlan parsed) {
    if (conf.scope() == PipelineConf.Scope.BATCH) {
      return SparkLine.dataset(context.spark(), parsed);
    }
    Dataset<Row> rows = SparkLine.dataset(context.spark(), marks.place(Ctes.inline(parsed)));
    LogicalPlan analysed = rows.queryExecution().analyzed();
    LogicalPlan cut = cut(analysed, analysed.outputSet());
    Stage.withInputs(cut, Stage::inputs).forEach(marks::requireNone);
    if (conf.emit() == PipelineConf.Emit.UPDATE && !counts.containsKey("GROUP BY")) {
      throw new SettingException(
          "emit",
          "\"emit\" applies to a GROUP BY over a stream, and this pipeline has none. Move it to the one that has.");
    }
    return counts.isEmpty() ? rows : SparkLine.dataset(context.spark(), cut);
  }

  /** Drops on the way what is not {@code needed}, so that a join keeps no more than it must. */
  private LogicalPlan cut(LogicalPlan node, AttributeSet needed) {
    if (Trees.collect(node, LogicalPlan.class).stream().noneMatch(StateCuts::needsState)) {
      return node;
    }
    if (node instanceof Project) {
      List<NamedExpression> columns = Seqs.list(((Project) node).projectList());
      columns.removeIf(column -> !needed.contains(column));
      return marks.at(node).isPresent()
          ? node
          : below(Expressions.project(columns, ((Project) node).child()), needed);
    }
    if (node instanceof Filter && isInnerStreamJoin(((Filter) node).child())) {
      return filteredJoin((Filter) node, needed);
    }
    if (!needsState(node)) {
      return below(node, needed);
    }
    if (node instanceof Join) {
      return join((Join) node, Collections.emptyList(), needed);
    }
    return node instanceof Aggregate ? aggregate((Aggregate) node) : distinct(node);
  }

  private LogicalPlan below(LogicalPlan node, AttributeSet needed) {
    boolean readsAll = node.nodeName().matches("Union|Distinct|Intersect|Except");
    List<LogicalPlan> children = Seqs.list(node.children());
    children.replaceAll(
        child -> cut(child, readsAll ? child.outputSet() : needed.$plus$plus(node.references())));
    return node.withNewChildren(Seqs.of(children));
  }

  private static boolean needsState(LogicalPlan node) {
    boolean joins =
        node instanceof Join && ((Join) node).joinType().sql().matches("INNER|CROSS|.* OUTER");
    return (joins || node instanceof Aggregate || node instanceof Distinct)
        && Seqs.list(node.children()).stream().allMatch(Leaves::readsStream);
  }

  private static boolean isInnerStreamJoin(LogicalPlan node) {
    return node instanceof Join
        && needsState(node)
        && !((Join) node).joinType().sql().endsWith("OUTER");
  }

  /** An inner join's keys and bounds may as well be in WHERE. */
  private LogicalPlan filteredJoin(Filter filter, AttributeSet needed) {
    Map<Boolean, List<Expression>> movable =
        Expressions.conjuncts(filter.condition()).stream()
            .collect(
                Collectors.partitioningBy(part ->
                    !Volatility.variesIn(part)
                        && Trees.collect(part, SubqueryExpression.class).isEmpty()));
    Expression rest = Expressions.allOf(requireNonNull(movable.get(false)));
    return new Filter(
        rest,
        join(
            (Join) filter.child(),
            requireNonNull(movable.get(true)),
            needed.$plus$plus(rest.references())));
  }

  private LogicalPlan join(Join join, List<Expression> more, AttributeSet needed) {
    Expression condition =
        Expressions.allOf(Flow.concat(Seqs.list(join.condition().iterator()), more));
    Join cut = (Join) below(join, needed.$plus$plus(condition.references()));
    JoinStage stage = new JoinStage(stateful("join"), cut, condition, needed);
    List<NamedExpression> columns = new ArrayList<>();
    LogicalPlan leaf = leaf(stage);
    for (Attribute column : stage.kept()) {
      columns.add(Expressions.as(leaf.output().apply(columns.size()), column));
    }
    return Expressions.project(columns, leaf);
  }

  private LogicalPlan aggregate(Aggregate node) {
    Optional<WindowMarks.Mark> mark = marks.at(node.child());
    AttributeSet read =
        mark.flatMap(found -> found.time)
            .map(time -> time.references().$plus$plus(node.references()))
            .orElse(node.references());
    LogicalPlan input = cut(mark.map(found -> found.below).orElse(node.child()), read);
    LogicalPlan uncut = node.withNewChildren(Seqs.of(Collections.singletonList(input)));
    if (!mark.isPresent() && Timing.isWithinWindows(uncut)) {
      return uncut;
    }
    AggregateStage stage =
        new AggregateStage(
            stateful("GROUP BY"),
            input,
            mark,
            Seqs.list(node.groupingExpressions()),
            Seqs.list(node.aggregateExpressions()));
    return stage.select(leaf(stage));
  }

  private LogicalPlan distinct(LogicalPlan node) {
    LogicalPlan input = cut(node.children().head(), node.outputSet());
    List<Attribute> columns = Expressions.output(input);
    AggregateStage stage =
        new AggregateStage(stateful("DISTINCT"), input, Optional.empty(), columns, columns);
    return stage.select(leaf(stage));
  }

  private Stateful stateful(String what) {
    int number = counts.merge(what, 1, Integer::sum);
    return new Stateful(
        context,
        conf,
        String.format("the %s%s of '%s'", what, number == 1 ? "" : " #" + number, conf.name()));
  }

  private LogicalPlan leaf(Stage stage) {
    return new Placeholder(context.spark(), stage.columns(), stage)
        .dataset()
        .queryExecution()
        .logical();
  }
}
