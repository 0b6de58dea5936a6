package dev.sluice.engine.plan;

import dev.sluice.core.HiddenColumns;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.SparkLine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Brings rows that a shuffle has scattered back together, in the order of their source. */
final class Reordering {
  private final SparkSession spark;

  Reordering(SparkSession spark) {
    this.spark = spark;
  }

  /** All rows with one value of this column end in one task. */
  Flow byColumn(Flow flow, int ordinal) {
    return reorder(flow, (rows, names) -> rows.repartition(names.get(ordinal)));
  }

  /** All rows of one partition of a source end in one task. */
  Flow byOrigin(Flow flow) {
    return byColumn(flow, flow.columns().size() + HiddenColumns.ORIGIN);
  }

  Flow inOneTask(Flow flow) {
    return reorder(flow, (rows, names) -> rows.repartition(1));
  }

  private Flow reorder(Flow flow, BiFunction<Dataset<Row>, List<Column>, Dataset<Row>> shuffle) {
    // The Dataset API finds columns by name, and a query's names need not be distinct.
    List<Attribute> original = Flow.concat(flow.columns(), flow.hidden());
    List<Attribute> numbered = new ArrayList<>();
    List<Column> names = new ArrayList<>();
    for (Attribute column : original) {
      String name = "c" + numbered.size();
      numbered.add(Expressions.attribute(name, column.dataType()));
      names.add(new Column(name));
    }
    List<Column> hidden = names.subList(flow.columns().size(), names.size());
    LogicalPlan sorted =
        shuffle
            .apply(
                SparkLine.dataset(spark, Query.leaf(spark, flow.operator(spark), numbered)), names)
            .sortWithinPartitions(
                hidden.get(HiddenColumns.ORIGIN),
                hidden.get(HiddenColumns.OFFSET),
                hidden.get(HiddenColumns.STEP))
            .queryExecution()
            .analyzed();
    return flow.through(Query.leaf(spark, new Query(spark, sorted), original), flow.order());
  }
}
