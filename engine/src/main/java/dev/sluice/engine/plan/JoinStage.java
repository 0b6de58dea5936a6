package dev.sluice.engine.plan;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.joins.JoinSide;
import dev.sluice.joins.StreamJoin;
import dev.sluice.state.EventTime;
import dev.sluice.state.KeyedInput;
import dev.sluice.state.KeyedOperator;
import dev.sluice.state.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/** A join of two streams, under their watermarks and a bound on time. */
final class JoinStage implements Stage {
  private final Stateful stateful;
  private final Join join;
  private final TimeBound bound;
  private final List<Side> sides;
  private final List<Expression> residual = new ArrayList<>();

  /** {@code needed} are the columns that the plan above reads. */
  JoinStage(Stateful stateful, Join join, Expression condition, AttributeSet needed) {
    this.stateful = stateful;
    this.join = join;
    if (Volatility.variesIn(condition)
        || !Trees.collect(condition, SubqueryExpression.class).isEmpty()) {
      throw refusal("a condition with no subquery, clock or random value. Move those to WHERE");
    }
    List<Attribute> all =
        Flow.concat(Expressions.output(join.left()), Expressions.output(join.right()));
    List<Expression> conditions =
        Expressions.conjuncts(Simplified.over(stateful.context.spark(), all, condition));
    this.bound =
        TimeBound.of(conditions, join)
            .orElseThrow(() ->
                refusal(
                    "a watermark on both, and a bound on time in both directions, or it would keep every row for ever. Give each source \"watermark\": {\"column\": \"ts\", \"delay\": \"10s\"}, and add to ON: b.ts BETWEEN a.ts AND a.ts + INTERVAL 10 MINUTES"));
    this.sides =
        Arrays.asList(new Side(0, join.left(), bound.left), new Side(1, join.right(), bound.right));
    conditions.forEach(this::sortIn);
    if (sides.get(0).keys.isEmpty()) {
      throw refusal("a key. Add to ON an equality such as a.id = b.id");
    }
    stateful.requireStatePath("A join of two streams");
    AttributeSet read = needed.$plus$plus(Expressions.allOf(residual).references());
    sides.forEach(side -> side.columns.removeIf(column -> !read.contains(column)));
  }

  /** Whether the join returns this side's rows even when they have no match. */
  static boolean keeps(Join join, int side) {
    return join.joinType().sql().matches((side == 0 ? "(LEFT" : "(RIGHT") + "|FULL) OUTER");
  }

  private static SettingException refusal(String need) {
    return new SettingException(
        "sql",
        "A join of two streams needs "
            + need
            + ". To join each batch alone, add \"scope\": \"batch\" to this pipeline.");
  }

  /** Makes the condition a pair of keys, a filter of one side, or a test of each pair of rows. */
  private void sortIn(Expression condition) {
    for (Side side : sides) {
      Side other = sides.get(1 - side.number);
      if (side.has(condition) && !keeps(join, side.number)) {
        side.filters.add(condition);
        return;
      }
      if (condition instanceof EqualTo
          && side.has(((EqualTo) condition).left())
          && other.has(((EqualTo) condition).right())) {
        side.keys.add(((EqualTo) condition).left());
        other.keys.add(((EqualTo) condition).right());
        return;
      }
    }
    residual.add(condition);
  }

  /** The columns of the result, as the plan above knows them. */
  List<Attribute> kept() {
    return Flow.concat(sides.get(0).columns, sides.get(1).columns);
  }

  @Override
  public List<LogicalPlan> inputs() {
    return sides.stream().map(Side::input).collect(toList());
  }

  @Override
  public StructType columns() {
    return Expressions.schema(kept()).asNullable();
  }

  @Override
  public Optional<Timing> timing(int ordinal, int field) {
    Side side = sides.get(ordinal < sides.get(0).columns.size() ? 0 : 1);
    Timing own = side.time.timing;
    long held = Math.max(0, side.latestMatch());
    return Timing.trace(side.plan, kept().get(ordinal), field)
        .filter(timing -> timing.base.equals(own.base) && !keeps(join, 1 - side.number))
        .map(timing ->
            new Timing(
                EventTime.after(
                    stateful.name, held + Math.max(0, own.mostShift - timing.leastShift)),
                side,
                timing.leastShift,
                timing.mostShift,
                false));
  }

  @Override
  public Flow compile(List<Flow> inputs) {
    inputs.forEach(input -> Meaning.requireEvents("A join of two streams", input));
    Side left = sides.get(0);
    Side right = sides.get(1);
    List<Layout.Part> keys = new ArrayList<>();
    for (int i = 0; i < left.keys.size(); i++) {
      Layout.Part key = Descriptions.part(right.keys.get(i));
      keys.add(
          new Layout.Part(Descriptions.of(left.keys.get(i)) + " = " + key.name, key.sql, key.type));
    }
    String kind =
        String.format(
            "%s JOIN of %s by %s with %s by %s, from %s to %s later",
            join.joinType().sql().replace("CROSS", "INNER"),
            Descriptions.topics(inputs.get(0)),
            Descriptions.of(left.time.column),
            Descriptions.topics(inputs.get(1)),
            Descriptions.of(right.time.column),
            Descriptions.span(bound.least),
            Descriptions.span(bound.most));
    StreamJoin logic =
        new StreamJoin(
            left.compile(inputs.get(0)),
            right.compile(inputs.get(1)),
            keys.size(),
            residual.stream()
                .reduce(And::new)
                .map(condition -> Expressions.bind(condition, kept())),
            columns());
    List<KeyedInput> rows =
        sides.stream()
            .map(side -> stateful.events(inputs.get(side.number), Optional.of(side.time.timing)))
            .collect(toList());
    KeyedOperator operator =
        stateful.operator(
            kind, keys, Flow.concat(left.parts("left "), right.parts("right ")), rows, logic);
    return stateful.flow(
        operator,
        columns(),
        inputs.get(0).lineage().and(inputs.get(1).lineage()),
        Optional.empty());
  }

  private final class Side {
    final int number;
    final LogicalPlan plan;
    final TimeBound.Shifted time;
    final List<Attribute> columns;
    final List<Expression> keys = new ArrayList<>();
    final List<Expression> filters = new ArrayList<>();

    Side(int number, LogicalPlan plan, TimeBound.Shifted time) {
      this.number = number;
      this.plan = plan;
      this.time = time;
      this.columns = Expressions.output(plan);
    }

    boolean has(Expression expression) {
      return !expression.references().isEmpty()
          && expression.references().subsetOf(plan.outputSet());
    }

    long latestMatch() {
      return number == 0 ? bound.most : -bound.least;
    }

    LogicalPlan input() {
      List<Expression> read = new ArrayList<>(keys);
      read.add(time.column);
      read.addAll(columns);
      return Expressions.project(
          Expressions.named(read), new Filter(Expressions.allOf(filters), plan));
    }

    JoinSide compile(Flow flow) {
      StructType input = Expressions.schema(flow.columns());
      long earliestMatch = number == 0 ? bound.least : -bound.most;
      return keeps(join, number)
          ? JoinSide.outer(input, earliestMatch, latestMatch())
          : JoinSide.inner(input, earliestMatch, latestMatch());
    }

    List<Layout.Part> parts(String prefix) {
      return Descriptions.parts(columns).stream()
          .map(part -> new Layout.Part(prefix + part.name, part.sql, part.type))
          .collect(toList());
    }
  }
}
