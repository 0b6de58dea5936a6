package dev.sluice.engine.plan;

import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.SparkLine;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.engine.hive.HiveSession;
import dev.sluice.joins.hive.HiveRead;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/** A part of an optimised plan that reads Hive tables and no stream. */
final class HiveQuery implements HiveRead {
  private final LogicalPlan plan;
  private final List<Expression> key;
  private final List<HiveTable> tables;

  HiveQuery(LogicalPlan rows, List<Expression> key, List<? extends Expression> values) {
    this.plan = Expressions.project(Expressions.named(Flow.concat(key, values)), rows);
    this.key = key;
    this.tables =
        Placeholder.subjects(rows, HiveTable.class).stream()
            .distinct()
            .collect(Collectors.toList());
  }

  /** Equal for queries that give the same rows, in whichever pipeline or planning. */
  Object identity() {
    return Arrays.asList(plan.canonicalized(), key.size());
  }

  @Override
  public String describe() {
    return tables.stream()
        .map(table -> table.name)
        .collect(
            Collectors.joining(
                ", ", tables.size() == 1 ? "the Hive table " : "the Hive tables ", ""));
  }

  @Override
  public Duration refresh() {
    return Collections.min(
        tables.stream().map(table -> table.refresh).collect(Collectors.toList()));
  }

  @Override
  public StructType key() {
    return Expressions.schema(Expressions.output(plan).subList(0, key.size()));
  }

  @Override
  public StructType values() {
    List<Attribute> all = Expressions.output(plan);
    return Expressions.schema(all.subList(key.size(), all.size()));
  }

  @Override
  public boolean hasVaryingKey() {
    return key.stream().anyMatch(part -> !part.foldable());
  }

  /**
   * Optimised once more over the real tables, so that Spark prunes their partitions and columns.
   */
  @Override
  public JavaRDD<InternalRow> rows() {
    Set<ExprId> used = Uses.in(plan, node -> true);
    SparkSession[] session = new SparkSession[1];
    LogicalPlan real =
        Trees.rewrite(
            plan,
            node -> {
              HiveTable table =
                  node instanceof LogicalPlan
                      ? Placeholder.subject((LogicalPlan) node, HiveTable.class).orElse(null)
                      : null;
              if (table == null) {
                return node;
              }
              Dataset<Row> current = table.current();
              session[0] = current.sparkSession();
              return table.inPlaceOf((LogicalPlan) node, current, used);
            });
    SparkSession hive = session[0];
    return HiveSession.within(
        hive,
        () ->
            SparkLine.physical(hive, hive.sessionState().optimizer().execute(real))
                .execute()
                .toJavaRDD());
  }

  @Override
  public boolean isBeingWritten() {
    return tables.stream().anyMatch(HiveTable::isBeingWritten);
  }
}
