package dev.sluice.engine.plan;

import static java.util.stream.Collectors.joining;

import dev.sluice.core.HiddenColumns;
import dev.sluice.core.catalyst.Seqs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;

/** Says in words where a plan moves rows between tasks. It names columns, and never a value. */
final class Exchanges {
  private Exchanges() {}

  /** In the order in which they happen. */
  static List<String> in(LogicalPlan plan) {
    List<String> shuffles = new ArrayList<>();
    Seqs.list(plan.children()).forEach(child -> shuffles.addAll(in(child)));
    of(plan).ifPresent(shuffles::add);
    return shuffles;
  }

  /** With no columns, all rows go to one task. */
  static String by(Collection<? extends Expression> keys) {
    return keys.isEmpty() ? "into one task" : "by " + names(keys);
  }

  static String names(Collection<? extends Expression> expressions) {
    return expressions.stream()
        .flatMap(expression -> Seqs.list(expression.references().toSeq()).stream())
        .map(Exchanges::name)
        .distinct()
        .collect(joining(", "));
  }

  private static String name(Attribute column) {
    String name = column.name();
    if (name.equals(HiddenColumns.SCHEMA.apply(HiddenColumns.ORIGIN).name())) {
      return "source partition";
    }
    return name.replaceFirst("^_sluice_", "Kafka ");
  }

  private static Optional<String> of(LogicalPlan node) {
    if (node instanceof Aggregate) {
      return Optional.of(
          by(Seqs.list(((Aggregate) node).groupingExpressions())) + ", to aggregate the batch");
    }
    if (node instanceof Window) {
      return Optional.of(by(Seqs.list(((Window) node).partitionSpec())) + ", for OVER");
    }
    if (node instanceof Sort && ((Sort) node).global()) {
      return Optional.of(by(Seqs.list(node.expressions())) + ", to sort the batch");
    }
    if (node instanceof Join
        && Seqs.list(node.children()).stream().allMatch(Query::readsOperator)) {
      return Optional.of("for a join within the batch, unless Spark broadcasts a side");
    }
    if (node.nodeName().equals("GlobalLimit")) {
      return Optional.of(by(Collections.emptyList()) + ", for LIMIT");
    }
    String keys = node.expressions().isEmpty() ? "" : by(Seqs.list(node.expressions())) + ", ";
    return Optional.of(keys + "as the query asks")
        .filter(unused -> Compiler.SHUFFLES.contains(node.nodeName()));
  }
}
