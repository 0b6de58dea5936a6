package dev.sluice.engine.plan;

import dev.sluice.core.catalyst.Trees;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionWithRandomSeed;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNode;

/** Expressions that a reused plan would freeze: the clock, and random seeds. */
final class Volatility {
  private static final List<String> CLOCKS =
      Arrays.asList("CurrentTimestamp", "Now", "LocalTimestamp", "CurrentDate", "CurrentTime");

  private Volatility() {}

  /** Whether the plan has to be optimised anew for each batch. */
  static boolean wouldFreeze(LogicalPlan analysed) {
    return Trees.collect(analysed, Expression.class).stream()
        .anyMatch(
            expression -> isClock(expression) || expression instanceof ExpressionWithRandomSeed);
  }

  /**
   * Whether equal inputs may give different values. For an expression that is not optimised yet.
   */
  static boolean variesIn(Expression expression) {
    return !expression.deterministic()
        || Trees.collect(expression, Expression.class).stream().anyMatch(Volatility::isClock);
  }

  /** The columns computed from the clock, which the optimiser turns into a constant. */
  static Set<ExprId> clockColumns(LogicalPlan analysed) {
    Set<ExprId> clocked = new HashSet<>();
    List<Alias> aliases = Trees.collect(analysed, Alias.class);
    for (int before = -1; before < clocked.size(); ) {
      before = clocked.size();
      for (Alias alias : aliases) {
        if (Trees.collect(alias, Expression.class).stream()
            .anyMatch(part ->
                isClock(part)
                    || (part instanceof Attribute
                        && clocked.contains(((Attribute) part).exprId())))) {
          clocked.add(alias.exprId());
        }
      }
    }
    return clocked;
  }

  /** Equal expressions get equal seeds, so a view gives each of its readers the same values. */
  static LogicalPlan reseed(LogicalPlan analysed, long salt) {
    return Trees.rewrite(
        analysed,
        node ->
            node instanceof ExpressionWithRandomSeed
                ? ((ExpressionWithRandomSeed) node)
                    .withNewSeed(new SplittableRandom(salt + node.hashCode()).nextLong())
                : node);
  }

  private static boolean isClock(TreeNode<?> node) {
    return CLOCKS.contains(node.nodeName());
  }
}
