package dev.sluice.udf;

import dev.sluice.conf.FunctionConf;
import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.Label;
import dev.sluice.udf.calls.Mismatch;
import dev.sluice.udf.calls.ScalarCall;
import dev.sluice.udf.keys.KeyFunctions;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import scala.Function1;
import scala.collection.Seq;
import scala.runtime.AbstractFunction1;

/** Gives functions their names in a session's SQL. A later one replaces any of the same name. */
public final class Functions {
  private Functions() {}

  public static void registerBuiltIns(SparkSession spark) {
    KeyFunctions.all().forEach((label, binder) -> register(spark, label, binder));
  }

  /**
   * Registers a user's function, whose class the thread's context class loader must find.
   *
   * @throws SettingException if that cannot serve as a function
   */
  public static void register(SparkSession spark, FunctionConf conf) {
    Label label = new Label(conf.name(), conf.className(), conf.method());
    register(spark, label, new UserClass(spark, label, conf).binder());
  }

  @SuppressWarnings({"rawtypes", "unchecked"}) // Each Scala version has a Seq of its own.
  private static void register(SparkSession spark, Label label, Binder binder) {
    Function1 builder =
        new AbstractFunction1<Seq<Expression>, Expression>() {
          @Override
          public Expression apply(Seq<Expression> arguments) {
            return call(label, binder, Seqs.list(arguments));
          }
        };
    spark
        .sessionState()
        .functionRegistry()
        .registerFunction(
            new FunctionIdentifier(label.name()),
            new ExpressionInfo(Functions.class.getName(), label.name()),
            builder);
  }

  private static Expression call(Label label, Binder binder, List<Expression> arguments) {
    try {
      return binder.bind(arguments);
    } catch (SettingException e) {
      return new ScalarCall(
          label, new Mismatch(String.valueOf(e.getMessage())), Seqs.of(arguments));
    }
  }
}
