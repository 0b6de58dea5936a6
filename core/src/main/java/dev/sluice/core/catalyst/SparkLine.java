package dev.sluice.core.catalyst;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.package$;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReturnAnswer;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Option;

/** The calls whose signatures differ between Spark's lines. */
public final class SparkLine {
  private static final int MAJOR = package$.MODULE$.SPARK_VERSION().charAt(0) - '0';

  private SparkLine() {}

  /** Analyses a plan. Throws Spark's {@code AnalysisException}, undeclared. */
  @SuppressWarnings("unchecked")
  public static Dataset<Row> dataset(SparkSession spark, LogicalPlan plan) {
    String type = MAJOR >= 4 ? "org.apache.spark.sql.classic.Dataset" : Dataset.class.getName();
    return (Dataset<Row>)
        call(() -> MethodUtils.invokeStaticMethod(Class.forName(type), "ofRows", spark, plan));
  }

  public static Alias alias(Expression child, String name, ExprId id) {
    Constructor<?> constructor = Alias.class.getConstructors()[0];
    Object[] all = {child, name, id, Seqs.empty(), Option.empty(), Seqs.empty()};
    return (Alias)
        call(() -> constructor.newInstance(Arrays.copyOf(all, constructor.getParameterCount())));
  }

  /** Plans for execution what is optimised already, without adaptive execution. */
  public static SparkPlan physical(SparkSession spark, LogicalPlan optimised) {
    if (MAJOR >= 3) {
      return (SparkPlan)
          call(() ->
              MethodUtils.invokeStaticMethod(
                  QueryExecution.class, "prepareExecutedPlan", spark, optimised));
    }
    SparkPlan plan = spark.sessionState().planner().plan(new ReturnAnswer(optimised)).next();
    return (SparkPlan)
        call(() ->
            MethodUtils.invokeMethod(
                ConstructorUtils.invokeConstructor(QueryExecution.class, spark, optimised),
                "prepareForExecution",
                plan));
  }

  /** What an expression that only stands for another is replaced by, from Spark 3.3 on. */
  public static Expression replacement(Expression replaceable) {
    return (Expression) call(() -> MethodUtils.invokeMethod(replaceable, "replacement"));
  }

  private static Object call(Reflective call) {
    try {
      return call.run();
    } catch (ReflectiveOperationException e) {
      return ExceptionUtils.rethrow(e.getCause() == null ? e : e.getCause());
    }
  }

  private interface Reflective {
    Object run() throws ReflectiveOperationException;
  }
}
