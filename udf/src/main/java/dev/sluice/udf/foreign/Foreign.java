package dev.sluice.udf.foreign;

import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Expressions;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.core.catalyst.SparkLine;
import dev.sluice.core.catalyst.Trees;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.FoldCall;
import dev.sluice.udf.calls.GuardedFold;
import dev.sluice.udf.calls.Label;
import dev.sluice.udf.calls.ScalarCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/**
 * A function that Spark has an expression of its own for. That is analysed apart, over a row of
 * just the arguments, and run inside one of our calls: so failures and stored state name it as they
 * do any other function.
 */
final class Foreign implements Binder {
  /** Makes Spark's expression. */
  interface Maker {
    Expression make(List<Expression> arguments) throws ReflectiveOperationException;
  }

  private final SparkSession spark;
  private final Label label;
  private final Maker maker;

  Foreign(SparkSession spark, Label label, Maker maker) {
    this.spark = spark;
    this.label = label;
    this.maker = maker;
  }

  @Override
  public Expression bind(List<Expression> arguments) {
    Expression call;
    try {
      call = analysed(arguments);
    } catch (Exception | LinkageError e) {
      SettingException mismatch =
          Binder.mismatch(Binder.types(arguments) + " is refused with " + label.describe(e));
      mismatch.addSuppressed(e);
      throw mismatch;
    }
    if (!(call instanceof AggregateExpression)) {
      return new ScalarCall(label, new ForeignScalar(call), Seqs.of(arguments));
    }
    ForeignFold fold =
        new ForeignFold((ImperativeAggregate) ((AggregateExpression) call).aggregateFunction());
    return new FoldCall(new GuardedFold(label, fold, call.dataType()), Seqs.of(arguments), 0, 0);
  }

  private Expression analysed(List<Expression> arguments) throws ReflectiveOperationException {
    StructType schema = new StructType();
    for (Expression argument : arguments) {
      schema = schema.add("argument " + (schema.size() + 1), argument.dataType());
    }
    LogicalPlan rows =
        spark.createDataFrame(Collections.<Row>emptyList(), schema).queryExecution().analyzed();
    List<Attribute> columns = Expressions.output(rows);
    List<Expression> inner = new ArrayList<>();
    for (Expression argument : arguments) {
      inner.add(isConstant(argument) ? argument : columns.get(inner.size()));
    }
    Expression call = maker.make(inner);
    // Hive's functions check their arguments when they are asked for their type.
    call.dataType();
    if (call instanceof AggregateFunction) {
      call = ((AggregateFunction) call).toAggregateExpression();
    }
    LogicalPlan query =
        Expressions.project(Collections.singletonList(Expressions.alias(call, "result")), rows);
    LogicalPlan analysed = SparkLine.dataset(spark, query).queryExecution().analyzed();
    return Expressions.bind(Trees.collect(analysed, Alias.class).get(0).child(), columns);
  }

  /** Some of Hive's functions need to see these before any row. The clock is not one. */
  private static boolean isConstant(Expression argument) {
    return argument.foldable()
        && Seqs.list(argument.collectLeaves()).stream().allMatch(Literal.class::isInstance);
  }
}
