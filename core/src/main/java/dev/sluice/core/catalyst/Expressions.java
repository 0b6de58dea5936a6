package dev.sluice.core.catalyst;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;

/** Short ways to build Catalyst's expressions from Java. */
public final class Expressions {
  public static final Literal TRUE = new Literal(true, DataTypes.BooleanType);

  private Expressions() {}

  /** A new nullable column. */
  public static Attribute attribute(String name, DataType type) {
    return new AttributeReference(name, type, true, Metadata.empty(), newId(), Seqs.empty());
  }

  public static Alias alias(Expression child, String name) {
    return SparkLine.alias(child, name, newId());
  }

  /** {@code child}, standing in for {@code column} in the plan above. */
  public static Alias as(Expression child, NamedExpression column) {
    return SparkLine.alias(child, column.name(), column.exprId());
  }

  public static Literal nullOf(DataType type) {
    return new Literal(null, type);
  }

  public static Literal integer(int value) {
    return new Literal(value, DataTypes.IntegerType);
  }

  public static Expression allOf(List<Expression> conditions) {
    return conditions.stream().reduce(And::new).orElse(TRUE);
  }

  public static List<Expression> conjuncts(Expression condition) {
    List<Expression> parts = new ArrayList<>();
    if (condition instanceof And) {
      parts.addAll(conjuncts(((And) condition).left()));
      parts.addAll(conjuncts(((And) condition).right()));
    } else {
      parts.add(condition);
    }
    return parts;
  }

  public static List<Attribute> output(LogicalPlan plan) {
    return Seqs.list(plan.output());
  }

  /** The plan's columns, and then these. */
  public static LogicalPlan append(LogicalPlan plan, List<? extends NamedExpression> extra) {
    List<NamedExpression> columns = new ArrayList<>(output(plan));
    columns.addAll(extra);
    return project(columns, plan);
  }

  public static LogicalPlan project(List<? extends NamedExpression> columns, LogicalPlan child) {
    return new Project(Seqs.<NamedExpression>of(columns), child);
  }

  public static StructType schema(List<? extends Attribute> columns) {
    StructType schema = new StructType();
    for (Attribute column : columns) {
      schema = schema.add(column.name(), column.dataType(), column.nullable());
    }
    return schema;
  }

  /** Each under a name of its own. */
  public static List<NamedExpression> named(List<? extends Expression> values) {
    List<NamedExpression> named = new ArrayList<>();
    values.forEach(value ->
        named.add(
            alias(
                value,
                value instanceof Attribute
                    ? ((Attribute) value).name()
                    : "column " + (named.size() + 1))));
    return named;
  }

  /** The place of the expression that means the same, or -1. */
  public static int indexOf(List<? extends Expression> all, Expression wanted) {
    return IntStream.range(0, all.size())
        .filter(i -> all.get(i).equals(wanted) || all.get(i).semanticEquals(wanted))
        .findFirst()
        .orElse(-1);
  }

  /** The expression over rows that have these columns. */
  public static Expression bind(Expression expression, List<Attribute> columns) {
    return Trees.rewrite(
        expression,
        node ->
            node instanceof Attribute
                ? new BoundReference(
                    indexOf(columns, (Attribute) node), ((Attribute) node).dataType(), true)
                : node);
  }

  private static ExprId newId() {
    return NamedExpression$.MODULE$.newExprId();
  }
}
