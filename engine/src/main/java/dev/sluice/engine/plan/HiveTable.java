package dev.sluice.engine.plan;

import static dev.sluice.core.catalyst.Expressions.as;
import static dev.sluice.core.catalyst.Expressions.nullOf;

import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import dev.sluice.core.Columns;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.engine.hive.Warehouse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias$;
import org.apache.spark.sql.types.StructType;

/** A Hive table, with the columns that it had when the job was planned. */
final class HiveTable {
  final String name;
  final Duration refresh;

  private final Warehouse warehouse;
  private final Placeholder placeholder;

  HiveTable(
      SparkSession spark, Warehouse warehouse, String name, StructType schema, Duration refresh) {
    this.name = name;
    this.refresh = refresh;
    this.warehouse = warehouse;
    this.placeholder = new Placeholder(spark, schema.asNullable(), this);
  }

  static boolean isReadBy(LogicalPlan plan) {
    return !Placeholder.subjects(plan, HiveTable.class).isEmpty();
  }

  /** What stands for one mention of the table in SQL. */
  LogicalPlan leaf() {
    String[] parts = name.split("\\.", 2);
    return SubqueryAlias$.MODULE$.apply(
        parts[1], parts[0], placeholder.dataset().queryExecution().logical());
  }

  /** One that is replaced is gone for a moment, so that counts as an outage. */
  Dataset<Row> current() {
    return warehouse
        .table(name)
        .orElseThrow(() -> new OutageException("The Hive table " + name + " is gone", null));
  }

  boolean isBeingWritten() {
    return warehouse.isBeingWritten(name);
  }

  /** The {@link #current} rows under a leaf's columns. Those that are not used may have changed. */
  LogicalPlan inPlaceOf(LogicalPlan leaf, Dataset<Row> rows, Set<ExprId> used) {
    LogicalPlan plan = rows.queryExecution().analyzed();
    List<NamedExpression> columns = new ArrayList<>();
    for (Attribute column : Expressions.output(leaf)) {
      columns.add(
          as(
              used.contains(column.exprId()) ? find(column, plan) : nullOf(column.dataType()),
              column));
    }
    return Expressions.project(columns, plan);
  }

  private Attribute find(Attribute column, LogicalPlan table) {
    return Columns.find(table.schema(), column.name())
        .map(ordinal -> table.output().apply(ordinal))
        .filter(found -> found.dataType().sameType(column.dataType()))
        .orElseThrow(() ->
            new SluiceException(
                String.format(
                    "The Hive table %s no longer has the column '%s' of type %s, which the job was planned with. Start the job again.",
                    name, column.name(), column.dataType().simpleString())));
  }
}
