package dev.sluice.engine.plan;

import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.Trees;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import scala.Product;

/** Puts each WITH clause's queries in the places that name them, so that a plan is one tree. */
final class Ctes {
  private Ctes() {}

  static LogicalPlan inline(LogicalPlan parsed) {
    return Trees.rewrite(
        parsed,
        node ->
            node instanceof LogicalPlan && node.nodeName().matches("(Unresolved)?With")
                ? inlineOne(node)
                : node);
  }

  private static LogicalPlan inlineOne(TreeNode<?> with) {
    LogicalPlan query = (LogicalPlan) with.productElement(0);
    List<?> clauses = Seqs.list((scala.collection.Seq<?>) with.productElement(1));
    // From the last, since each may read those before it.
    for (int i = clauses.size() - 1; i >= 0; i--) {
      Product clause = (Product) clauses.get(i);
      String name = (String) clause.productElement(0);
      query =
          Trees.rewrite(
              query, node -> names(node, name) ? (LogicalPlan) clause.productElement(1) : node);
    }
    return query;
  }

  private static boolean names(TreeNode<?> node, String table) {
    return node instanceof UnresolvedRelation
        && ((UnresolvedRelation) node).tableName().replace("`", "").equalsIgnoreCase(table);
  }
}
