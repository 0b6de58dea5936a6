package dev.sluice.udf.calls;

import static java.util.stream.Collectors.joining;

import dev.sluice.conf.SettingException;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import scala.Option;

/** Makes the calls of one function, while SQL is analysed. */
public interface Binder {
  /**
   * The call for these arguments, whose types are known.
   *
   * @throws SettingException from {@link #mismatch} if they do not fit
   */
  Expression bind(List<Expression> arguments);

  static SettingException mismatch(String reason) {
    return new SettingException("sql", reason);
  }

  static Expression cast(Expression value, DataType type) {
    return value.dataType().catalogString().equals(type.catalogString())
        ? value
        : new Cast(value, type, Option.apply(SQLConf.get().sessionLocalTimeZone()));
  }

  static String types(List<Expression> arguments) {
    return arguments.stream()
        .map(argument -> argument.dataType().catalogString())
        .collect(joining(", ", "(", ")"));
  }
}
