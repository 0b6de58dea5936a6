package dev.sluice.engine.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sluice.core.catalyst.Seqs;
import dev.sluice.state.Layout;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.StructField;

/** Names for what state holds, which stay the same from run to run. */
final class Descriptions {
  private Descriptions() {}

  /** Casts are left out, since each Spark line adds its own, and types are compared apart. */
  static String of(Expression expression) {
    if (expression instanceof Attribute) {
      return ((Attribute) expression).name().toLowerCase(Locale.ROOT);
    }
    if (expression instanceof Literal) {
      return expression.toString();
    }
    if (expression instanceof Cast || expression instanceof Alias) {
      return of(expression.children().head());
    }
    if (expression instanceof GetStructField) {
      GetStructField field = (GetStructField) expression;
      return of(field.child()) + "." + field.childSchema().apply(field.ordinal()).name();
    }
    return expression.prettyName()
        + Seqs.list(expression.children()).stream()
            .map(Descriptions::of)
            .collect(joining(", ", "(", ")"));
  }

  static Layout.Part part(Expression expression) {
    return new Layout.Part(of(expression), expression.sql(), expression.dataType().catalogString());
  }

  static List<Layout.Part> parts(List<? extends Expression> expressions) {
    return expressions.stream().map(Descriptions::part).collect(toList());
  }

  static String fields(List<StructField> fields) {
    return fields.stream()
        .map(
            field -> field.name().toLowerCase(Locale.ROOT) + " " + field.dataType().catalogString())
        .collect(joining(", ", "(", ")"));
  }

  static String span(long micros) {
    return Duration.of(micros, ChronoUnit.MICROS).toString().substring(2).toLowerCase(Locale.ROOT);
  }

  static String topics(Flow flow) {
    return flow.lineage().sources().stream()
        .map(source -> source.conf().topic())
        .sorted()
        .distinct()
        .collect(joining(" and "));
  }
}
