package dev.sluice.engine.plan;

import static dev.sluice.core.catalyst.Expressions.alias;
import static dev.sluice.core.catalyst.Expressions.as;
import static dev.sluice.core.catalyst.Expressions.integer;
import static dev.sluice.core.catalyst.Expressions.nullOf;
import static dev.sluice.core.catalyst.Expressions.output;

import dev.sluice.core.HiddenColumns;
import dev.sluice.core.Operation;
import dev.sluice.core.Operator;
import dev.sluice.core.catalyst.Expressions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BitwiseOr;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.ShiftLeft;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * A plan over a stream, with the hidden columns among its output, and what is known of its rows.
 */
final class Flow {
  /** How far the rows are from the order of their source. Later constants are further. */
  enum Order {
    /** Each partition's rows are in one task, in order. */
    SOURCE,
    /** Their positions can put them back in order. */
    SHUFFLED,
    /** Likewise, but which rows there are depends on the batch as a whole. */
    PER_BATCH,
    /** They come from no one record. */
    NONE;

    Order atLeast(Order other) {
      return compareTo(other) > 0 ? this : other;
    }
  }

  private final LogicalPlan plan;
  private final List<Attribute> hidden;
  private final Lineage lineage;
  private final Order order;

  Flow(LogicalPlan plan, List<Attribute> hidden, Lineage lineage, Order order) {
    this.plan = plan;
    this.hidden = hidden;
    this.lineage = lineage;
    this.order = order;
  }

  /** The rows of an operator that gives these columns, and then the hidden ones. */
  static Flow from(
      SparkSession spark,
      Operator operator,
      List<Attribute> columns,
      Lineage lineage,
      Order order) {
    List<Attribute> hidden =
        Arrays.stream(HiddenColumns.SCHEMA.fields())
            .map(field ->
                Expressions.attribute(field.name(), field.dataType())
                    .withNullability(field.nullable()))
            .collect(Collectors.toList());
    return new Flow(Query.leaf(spark, operator, concat(columns, hidden)), hidden, lineage, order);
  }

  static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  LogicalPlan plan() {
    return plan;
  }

  List<Attribute> hidden() {
    return hidden;
  }

  Lineage lineage() {
    return lineage;
  }

  Order order() {
    return order;
  }

  /** The output without the hidden columns. */
  List<Attribute> columns() {
    List<Attribute> columns = output(plan);
    columns.removeIf(column -> hidden.stream().anyMatch(column::semanticEquals));
    return columns;
  }

  /** The same rows from another plan, which passes the hidden columns on. */
  Flow through(LogicalPlan above, Order disorder) {
    return new Flow(above, hidden, lineage, order.atLeast(disorder));
  }

  Flow knowing(List<? extends NamedExpression> columns, List<Inputs> inputs) {
    return new Flow(plan, hidden, lineage.with(columns, inputs), order);
  }

  /** Exactly these columns, and then the hidden ones. */
  Flow project(List<? extends NamedExpression> columns) {
    List<NamedExpression> guarded = columns.stream().map(this::guard).collect(Collectors.toList());
    List<NamedExpression> all = concat(guarded, hidden);
    LogicalPlan projected = all.equals(output(plan)) ? plan : Expressions.project(all, plan);
    return through(projected, order).knowing(columns, lineage.ofEach(columns));
  }

  /** An event that fails the condition is dropped. A table's row that fails it becomes a delete. */
  Flow filter(Expression condition) {
    if (!lineage.table().isPresent()) {
      return through(new Filter(condition, plan), order);
    }
    Expression outcome =
        new If(
            new Or(removes(), condition),
            hidden.get(HiddenColumns.OPERATION),
            integer(Operation.EXCLUDED.code()));
    return withHidden(HiddenColumns.OPERATION, outcome, lineage.filteredBy(condition));
  }

  /**
   * As one of several branches: among the rows that one record gives, a later branch's come later.
   */
  Flow asBranch(int branch, int branches) {
    Expression bits = integer(Integer.SIZE - Integer.numberOfLeadingZeros(branches - 1));
    Expression step =
        new BitwiseOr(new ShiftLeft(hidden.get(HiddenColumns.STEP), bits), integer(branch));
    return withHidden(HiddenColumns.STEP, step, lineage);
  }

  private Flow withHidden(int place, Expression value, Lineage known) {
    Alias replacement = alias(value, hidden.get(place).name());
    List<Attribute> renewed = new ArrayList<>(hidden);
    renewed.set(place, replacement.toAttribute());
    List<NamedExpression> all = concat(columns(), hidden);
    all.set(all.size() - hidden.size() + place, replacement);
    return new Flow(Expressions.project(all, plan), renewed, known, order);
  }

  /** The value, but null for a table's row that is on its way out. */
  Expression unlessRemoved(Expression value) {
    return lineage.table().isPresent() ? new If(removes(), nullOf(value.dataType()), value) : value;
  }

  /** An operator for {@link #columns}, and then the hidden ones. */
  Operator operator(SparkSession spark) {
    LogicalPlan arranged = project(columns()).plan;
    return Placeholder.subject(arranged, Operator.class)
        .orElseGet(() -> new Query(spark, arranged));
  }

  /** Keeps an expression from running on rows that the query's filter was meant to keep from it. */
  private NamedExpression guard(NamedExpression column) {
    if (!(column instanceof Alias)) {
      return column;
    }
    Expression value = ((Alias) column).child();
    boolean needless = value instanceof Attribute || !value.nullable();
    return needless || lineage.table().map(lineage.of(value)::isWithinKey).orElse(true)
        ? column
        : as(unlessRemoved(value), column);
  }

  private Expression removes() {
    return new GreaterThanOrEqual(
        hidden.get(HiddenColumns.OPERATION), integer(Operation.DELETE.code()));
  }
}
