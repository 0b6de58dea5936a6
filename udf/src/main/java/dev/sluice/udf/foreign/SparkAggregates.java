package dev.sluice.udf.foreign;

import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.Label;
import dev.sluice.udf.types.JavaTypes;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import scala.Function1;

/** Spark's two kinds of users' aggregate. */
public final class SparkAggregates {
  private SparkAggregates() {}

  /** Empty if the instance is neither. */
  @SuppressWarnings("deprecation") // Spark 2.4's only kind, which later lines still run.
  public static Optional<Binder> binder(SparkSession spark, Label label, Object instance)
      throws ReflectiveOperationException {
    if (instance instanceof org.apache.spark.sql.expressions.UserDefinedAggregateFunction) {
      spark
          .udf()
          .register(
              label.name(),
              (org.apache.spark.sql.expressions.UserDefinedAggregateFunction) instance);
    } else if (instance instanceof Aggregator) {
      spark.udf().register(label.name(), function(instance));
    } else {
      return Optional.empty();
    }
    // The constructors of Spark's expressions differ between lines, so we borrow its builder.
    Object registered =
        spark
            .sessionState()
            .functionRegistry()
            .lookupFunctionBuilder(new FunctionIdentifier(label.name()))
            .get();
    @SuppressWarnings("unchecked")
    Function1<Object, Expression> builder = (Function1<Object, Expression>) registered;
    return Optional.of(new Foreign(spark, label, arguments -> builder.apply(Seqs.of(arguments))));
  }

  private static UserDefinedFunction function(Object aggregator)
      throws ReflectiveOperationException {
    Method udaf =
        MethodUtils.getAccessibleMethod(functions.class, "udaf", Aggregator.class, Encoder.class);
    if (udaf == null) {
      throw new SettingException(
          "class",
          "SQL can call an Aggregator only from Spark 3 on. Implement dev.sluice.udf.Aggregate, which runs on every Spark.");
    }
    Type input = JavaTypes.argument(aggregator.getClass(), Aggregator.class, 0);
    return (UserDefinedFunction) udaf.invoke(null, aggregator, encoder(input));
  }

  private static Encoder<?> encoder(Type input) {
    Class<?> raw = TypeUtils.getRawType(input, null);
    return Stream.<Encoder<?>>of(
            Encoders.BOOLEAN(),
            Encoders.INT(),
            Encoders.LONG(),
            Encoders.DOUBLE(),
            Encoders.STRING(),
            Encoders.BINARY(),
            Encoders.DECIMAL(),
            Encoders.DATE(),
            Encoders.TIMESTAMP())
        .filter(encoder -> encoder.clsTag().runtimeClass() == raw)
        .findFirst()
        .orElseThrow(() ->
            new SettingException(
                "class",
                "An Aggregator's input must be one Boolean, Integer, Long, Double, String, byte[], BigDecimal, Date or Timestamp, not "
                    + input.getTypeName()
                    + ". Implement dev.sluice.udf.Aggregate for any other."));
  }
}
