package dev.sluice.engine.plan;

import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.joins.hive.HiveOperator;
import dev.sluice.joins.hive.KeptRows;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNode;

/** What one job keeps of Hive tables. It outlives plans, which some jobs make for each batch. */
final class HiveReads {
  private final SparkSession spark;
  private final Duration patience;
  private final Map<Object, KeptRows> kept = new HashMap<>();

  HiveReads(SparkSession spark, Duration patience) {
    this.spark = spark;
    this.patience = patience;
  }

  KeptRows keep(HiveQuery query) {
    return kept.computeIfAbsent(query.identity(), unused -> new KeptRows(query, patience));
  }

  /** Frees what only earlier plans read, such as the partition of yesterday's date. */
  void keepOnlyFor(Stream<HiveOperator> operators) {
    Set<KeptRows> needed = operators.map(HiveOperator::kept).collect(Collectors.toSet());
    kept.values().stream().filter(rows -> !needed.contains(rows)).forEach(KeptRows::close);
    kept.values().retainAll(needed);
  }

  /** A plan that reads no stream, as a leaf of kept rows if it reads Hive. */
  LogicalPlan rows(LogicalPlan fixed) {
    if (!HiveTable.isReadBy(fixed)) {
      return fixed;
    }
    Compiler.refuseTables(fixed);
    List<Attribute> columns = Expressions.output(fixed);
    // Nothing is looked up here: the key only spreads the rows.
    HiveQuery all =
        new HiveQuery(fixed, Collections.singletonList(new MonotonicallyIncreasingID()), columns);
    return Query.leaf(spark, HiveOperator.scan(keep(all)), columns);
  }

  /** The plan with kept rows for the subqueries on Hive that it would run in every batch. */
  LogicalPlan inSubqueries(LogicalPlan plan) {
    return isFixed(plan) || !HiveTable.isReadBy(plan) ? plan : Trees.mapParts(plan, this::inPart);
  }

  private TreeNode<?> inPart(TreeNode<?> part) {
    if (part instanceof LogicalPlan) {
      return inSubqueries((LogicalPlan) part);
    }
    if (part instanceof SubqueryExpression && isFixed(((SubqueryExpression) part).plan())) {
      SubqueryExpression subquery = (SubqueryExpression) part;
      return subquery.withNewPlan(rows(subquery.plan()));
    }
    return Trees.mapParts(part, this::inPart);
  }

  private static boolean isFixed(LogicalPlan plan) {
    return !Leaves.readsStream(plan) && Placeholder.subjects(plan, HBaseTable.class).isEmpty();
  }
}
