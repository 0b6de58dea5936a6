package dev.sluice.engine.plan;

import dev.sluice.core.HiddenColumns;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.SparkLine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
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
  Flow byColumn(Flow flow, Attribute column) {
    return reorder(flow, Collections.singletonList(column), Optional.empty(), Dataset::repartition);
  }

  /** All rows of one partition of a source end in one task. */
  Flow byOrigin(Flow flow) {
    return byColumn(flow, flow.hidden().get(HiddenColumns.ORIGIN));
  }

  /**
   * Over all shuffle partitions, which Spark may then not merge. The time, if any, sorts first; a
   * null one is now.
   */
  Flow spread(Flow flow, List<Attribute> columns, Optional<Attribute> time) {
    int tasks = spark.sessionState().conf().numShufflePartitions();
    return reorder(flow, columns, time, (rows, keys) -> rows.repartition(tasks, keys));
  }

  Flow inOneTask(Flow flow, Optional<Attribute> time) {
    return reorder(flow, Collections.emptyList(), time, (rows, keys) -> rows.repartition(1));
  }

  private Flow reorder(
      Flow flow,
      List<Attribute> keys,
      Optional<Attribute> time,
      BiFunction<Dataset<Row>, Column[], Dataset<Row>> shuffle) {
    // The Dataset API finds columns by name, and a query's names need not be distinct.
    List<Attribute> original = Flow.concat(flow.columns(), flow.hidden());
    List<Attribute> numbered = new ArrayList<>();
    for (Attribute column : original) {
      numbered.add(Expressions.attribute("c" + numbered.size(), column.dataType()));
    }
    List<Attribute> order = new ArrayList<>();
    time.ifPresent(order::add);
    IntStream.of(HiddenColumns.ORIGIN, HiddenColumns.OFFSET, HiddenColumns.STEP)
        .forEach(place -> order.add(flow.hidden().get(place)));
    Dataset<Row> rows = SparkLine.dataset(spark, Query.leaf(spark, flow.operator(spark), numbered));
    LogicalPlan sorted =
        shuffle
            .apply(rows, numbered(keys, original))
            .sortWithinPartitions(
                Arrays.stream(numbered(order, original))
                    .map(Column::asc_nulls_last)
                    .toArray(Column[]::new))
            .queryExecution()
            .analyzed();
    String words =
        Exchanges.by(keys)
            + ", in the order of "
            + time.map(column -> Exchanges.names(Collections.singleton(column)))
                .orElse("the offsets");
    return flow.through(Query.leaf(spark, new Query(spark, sorted, words), original), flow.order());
  }

  private static Column[] numbered(List<Attribute> some, List<Attribute> all) {
    return some.stream()
        .map(column -> new Column("c" + all.indexOf(column)))
        .toArray(Column[]::new);
  }
}
