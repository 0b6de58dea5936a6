package dev.sluice.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.Attempt;
import dev.sluice.core.Operator;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.ReusedSteps;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.SparkLine;
import dev.sluice.core.catalyst.Tasks;
import dev.sluice.core.catalyst.Trees;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.sources.TableScan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The part of an optimised plan between our operators, which Spark runs. If it takes each row
 * alone, its code is generated once. Any other gets a new physical plan for each attempt, since
 * that remembers exchanges and subqueries.
 */
final class Query implements Operator {
  private final SparkSession spark;
  private final LogicalPlan plan;
  private final List<Input> inputs;

  private final @Nullable String shuffle;
  private final boolean takesEachRowAlone;
  private @Nullable ReusedSteps<InternalRow> compiled;

  Query(SparkSession spark, LogicalPlan plan) {
    this(spark, plan, null);
  }

  /** With words for its shuffle, where the plan's own names would tell a user nothing. */
  Query(SparkSession spark, LogicalPlan plan, @Nullable String shuffle) {
    this.shuffle = shuffle;
    this.takesEachRowAlone = takesEachRowAlone(plan);
    this.spark = spark;
    this.plan = plan;
    this.inputs =
        Trees.collect(plan, LogicalRelation.class).stream()
            .map(LogicalRelation::relation)
            .filter(Input.class::isInstance)
            .map(Input.class::cast)
            .collect(Collectors.toList());
  }

  /** A leaf that gives the operator's rows under these attributes. */
  static LogicalPlan leaf(SparkSession spark, Operator operator, List<Attribute> output) {
    LogicalPlan leaf =
        new Input(spark, Expressions.schema(output), operator).dataset().queryExecution().logical();
    return Trees.withArgument(leaf, 1, Seqs.of(output));
  }

  static boolean readsOperator(LogicalPlan plan) {
    return !Placeholder.subjects(plan, Operator.class).isEmpty();
  }

  List<String> shuffles() {
    return shuffle == null ? Exchanges.in(plan) : Collections.singletonList(shuffle);
  }

  @Override
  public StructType schema() {
    return plan.schema();
  }

  @Override
  public List<Operator> inputs() {
    return inputs.stream().map(input -> input.operator).collect(Collectors.toList());
  }

  @Override
  public JavaRDD<InternalRow> run(Attempt attempt, List<JavaRDD<InternalRow>> rows) {
    if (!takesEachRowAlone) {
      return execute(rows);
    }
    if (compiled == null) {
      compiled =
          new ReusedSteps<>(
              JavaSparkContext.fromSparkContext(spark.sparkContext()),
              input -> execute(Collections.singletonList(input)));
    }
    return Tasks.map(rows.get(0), compiled);
  }

  private static boolean takesEachRowAlone(LogicalPlan plan) {
    return Trees.collect(plan, LogicalPlan.class).stream()
            .allMatch(node ->
                node.nodeName().matches("Project|Filter|Generate")
                    || Placeholder.subject(node, Operator.class).isPresent())
        && Trees.collect(plan, Expression.class).stream()
            .allMatch(part -> part.deterministic() && !(part instanceof SubqueryExpression));
  }

  private JavaRDD<InternalRow> execute(List<JavaRDD<InternalRow>> rows) {
    for (int i = 0; i < inputs.size(); i++) {
      inputs.get(i).rows = rows.get(i).rdd();
    }
    return SparkLine.physical(spark, plan).execute().toJavaRDD();
  }

  private static final class Input extends Placeholder implements TableScan {
    final Operator operator;
    @Nullable RDD<?> rows;

    Input(SparkSession spark, StructType schema, Operator operator) {
      super(spark, schema, operator);
      this.operator = operator;
    }

    @Override
    public boolean needConversion() {
      return false;
    }

    @Override
    @SuppressWarnings("unchecked") // With no conversion, Spark takes these for internal rows.
    public RDD<Row> buildScan() {
      return (RDD<Row>) requireNonNull(rows);
    }
  }
}
