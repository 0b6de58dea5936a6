package dev.sluice.engine.plan;

import dev.sluice.core.catalyst.Trees;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.types.StructType;

/** A leaf that stands for something of ours while Spark analyses and optimises a query. */
class Placeholder extends BaseRelation {
  private final SparkSession spark;
  private final StructType schema;
  private final Object subject;

  Placeholder(SparkSession spark, StructType schema, Object subject) {
    this.spark = spark;
    this.schema = schema;
    this.subject = subject;
  }

  /** What this node stands for, if it is a placeholder for one of this type. */
  static <T> Optional<T> subject(LogicalPlan node, Class<T> type) {
    return of(node)
        .map(placeholder -> placeholder.subject)
        .filter(type::isInstance)
        .map(type::cast);
  }

  /** Every such thing that the plan reads, in subqueries too, once for each time that it does. */
  static <T> List<T> subjects(LogicalPlan plan, Class<T> type) {
    return Trees.collect(plan, LogicalRelation.class).stream()
        .map(leaf -> subject(leaf, type))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .collect(Collectors.toList());
  }

  static Optional<Placeholder> of(LogicalPlan node) {
    return node instanceof LogicalRelation
            && ((LogicalRelation) node).relation() instanceof Placeholder
        ? Optional.of((Placeholder) ((LogicalRelation) node).relation())
        : Optional.empty();
  }

  Dataset<Row> dataset() {
    return spark.baseRelationToDataFrame(this);
  }

  @Override
  public SQLContext sqlContext() {
    return spark.sqlContext();
  }

  @Override
  public StructType schema() {
    return schema;
  }
}
