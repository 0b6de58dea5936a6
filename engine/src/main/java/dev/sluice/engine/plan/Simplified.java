package dev.sluice.engine.plan;

import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.Trees;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** An analysed expression as the optimiser leaves it: only that can be evaluated. */
final class Simplified {
  private Simplified() {}

  static Expression over(SparkSession spark, List<Attribute> columns, Expression expression) {
    LogicalPlan leaf =
        new Placeholder(spark, Expressions.schema(columns), columns)
            .dataset()
            .queryExecution()
            .logical();
    return above(spark, Trees.withArgument(leaf, 1, Seqs.of(columns)), expression);
  }

  /** In terms of the leaf of a plan that only projects. */
  static Expression above(SparkSession spark, LogicalPlan plan, Expression expression) {
    LogicalPlan one =
        Expressions.project(
            Collections.singletonList(Expressions.alias(expression, "value")), plan);
    LogicalPlan optimised = spark.sessionState().optimizer().execute(one);
    Map<ExprId, Expression> aliases = new HashMap<>();
    Trees.collect(optimised, Alias.class)
        .forEach(alias -> aliases.put(alias.exprId(), alias.child()));
    return inline(optimised.output().head(), aliases);
  }

  private static Expression inline(Expression expression, Map<ExprId, Expression> aliases) {
    return Trees.rewrite(
        expression,
        node -> {
          Expression value =
              node instanceof Attribute ? aliases.get(((Attribute) node).exprId()) : null;
          return value == null ? node : inline(value, aliases);
        });
  }
}
