package dev.sluice.engine.plan;

import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * The HBase side of a join: a table under the projections and filters that Spark has pushed onto
 * it, flattened into expressions over new attributes for the table's columns.
 */
final class TableSide {
  private final HBaseTable table;
  private final List<Attribute> cells = new ArrayList<>();
  private final Map<ExprId, Expression> values = new HashMap<>();
  private final List<Expression> filters = new ArrayList<>();

  private TableSide(HBaseTable table, LogicalPlan leaf) {
    this.table = table;
    for (Attribute column : Expressions.output(leaf)) {
      Attribute cell = Expressions.attribute(column.name(), column.dataType());
      cells.add(cell);
      values.put(column.exprId(), cell);
    }
  }

  static Optional<TableSide> of(LogicalPlan side) {
    if (side instanceof Filter) {
      Filter filter = (Filter) side;
      Optional<TableSide> below = of(filter.child());
      below.ifPresent(found ->
          found.filters.addAll(Expressions.conjuncts(found.overCells(filter.condition()))));
      return below;
    }
    if (side instanceof Project) {
      Optional<TableSide> below = of(((Project) side).child());
      below.ifPresent(found -> Seqs.list(((Project) side).projectList()).forEach(found::define));
      return below;
    }
    return Placeholder.subject(side, HBaseTable.class).map(table -> new TableSide(table, side));
  }

  HBaseTable table() {
    return table;
  }

  /** One for each column of the table, the row key included. */
  List<Attribute> cells() {
    return cells;
  }

  Attribute rowKey() {
    return cells.get(table.keyOrdinal());
  }

  List<Expression> filters() {
    return filters;
  }

  /** The expression, with what this side outputs spelled out in {@link #cells}. */
  Expression overCells(Expression expression) {
    return Trees.rewrite(
        expression,
        node ->
            node instanceof Attribute
                ? values.getOrDefault(((Attribute) node).exprId(), (Attribute) node)
                : node);
  }

  boolean isReadBy(Expression expression) {
    return cells.stream().anyMatch(expression.references()::contains);
  }

  private void define(NamedExpression column) {
    if (column instanceof Alias) {
      values.put(column.exprId(), overCells(((Alias) column).child()));
    }
  }
}
