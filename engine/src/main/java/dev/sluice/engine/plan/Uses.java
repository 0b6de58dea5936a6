package dev.sluice.engine.plan;

import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.Trees;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;

/** Finds the columns that a plan has a use for. */
final class Uses {
  private Uses() {}

  /** What the plan returns, and what those of its nodes that {@code counts} accepts read. */
  static Set<ExprId> in(LogicalPlan root, Predicate<LogicalPlan> counts) {
    Set<ExprId> used = new HashSet<>();
    addOutput(root, used);
    Trees.collect(root, SubqueryExpression.class)
        .forEach(subquery -> addOutput(subquery.plan(), used));
    for (LogicalPlan node : Trees.collect(root, LogicalPlan.class)) {
      if (node instanceof Union) {
        Seqs.list(node.children()).forEach(child -> addOutput(child, used));
      } else if (!node.children().isEmpty() && counts.test(node)) {
        Seqs.list(node.expressions())
            .forEach(expression ->
                Trees.collect(expression, Attribute.class)
                    .forEach(column -> used.add(column.exprId())));
      }
    }
    return used;
  }

  private static void addOutput(LogicalPlan plan, Set<ExprId> used) {
    Expressions.output(plan).forEach(column -> used.add(column.exprId()));
  }
}
