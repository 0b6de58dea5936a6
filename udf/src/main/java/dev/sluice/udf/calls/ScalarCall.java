package dev.sluice.udf.calls;

import dev.sluice.core.catalyst.Seqs;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.TypeCheckResult;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator$;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.Inline;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/** The call of a {@link Scalar} in a plan. Its members are those that all Spark lines ask for. */
public final class ScalarCall extends Expression implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Label label;
  private final Scalar function;
  private final Expression[] arguments;

  public ScalarCall(Label label, Scalar function, Seq<Expression> arguments) {
    this.label = label;
    this.function = function;
    this.arguments = Seqs.list(arguments).toArray(new Expression[0]);
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    @Nullable Object[] values = new Object[arguments.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = arguments[i].eval(row);
    }
    try {
      return function.apply(values);
    } catch (Throwable e) {
      throw label.failure(e, values);
    }
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    CodeGenerator$ types = CodeGenerator$.MODULE$;
    BiFunction<Object, Class<?>, String> references =
        (object, type) -> context.addReferenceObj("function", object, type.getName());
    StringBuilder code = new StringBuilder();
    List<String> values = new ArrayList<>();
    for (Expression argument : arguments) {
      ExprCode value = argument.genCode(context);
      String boxed = types.boxedType(argument.dataType());
      String name = context.freshName("argument");
      values.add(name);
      code.append(
          String.format(
              "%s%nObject %s = null;%nif (!%s) { %2$s = %s(%s); }%n",
              value.code(),
              name,
              value.isNull(),
              types.isPrimitiveType(argument.dataType()) ? boxed + ".valueOf" : "",
              value.value()));
    }
    String answer = context.freshName("answer");
    code.append(
        String.format(
            "Object %1$s = null;%ntry { %1$s = %2$s; }%n"
                + "catch (Throwable %3$s) { throw %4$s.failure(%3$s, new Object[] {%5$s}); }%n",
            answer,
            function.code(values, references),
            context.freshName("thrown"),
            references.apply(label, Label.class),
            String.join(", ", values)));
    code.append(
        String.format(
            "boolean %1$s = %2$s == null;%n%3$s %4$s = %5$s;%nif (!%1$s) { %4$s = (%6$s) %2$s; }",
            result.isNull(),
            answer,
            types.javaType(dataType()),
            result.value(),
            types.defaultValue(dataType(), false),
            types.boxedType(dataType())));
    List<JavaCode> whole = Collections.singletonList(new Inline(code.toString()));
    return new ExprCode(
        new CodeBlock(Seqs.of(Arrays.asList("", "")), Seqs.of(whole)),
        result.isNull(),
        result.value());
  }

  @Override
  public TypeCheckResult checkInputDataTypes() {
    return function instanceof Mismatch
        ? new TypeCheckResult.TypeCheckFailure(((Mismatch) function).reason())
        : super.checkInputDataTypes();
  }

  @Override
  public DataType dataType() {
    return function.type();
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public boolean deterministic() {
    return function.isDeterministic()
        && Arrays.stream(arguments).allMatch(Expression::deterministic);
  }

  @Override
  public String prettyName() {
    return label.definition();
  }

  @Override
  public String sql() {
    return label.sql("", Arrays.asList(arguments));
  }

  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    return Seqs.<Object>of(Arrays.asList(arguments)).iterator();
  }

  @Override
  public scala.collection.immutable.List<Expression> children() {
    return Seqs.of(Arrays.asList(arguments));
  }

  /** Spark 3's. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
    return new ScalarCall(label, function, children);
  }

  /** Spark 4's. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> children) {
    return new ScalarCall(label, function, children);
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return Arrays.asList(label, function, children()).get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof ScalarCall;
  }

  /** The arguments' types decide the overload, so the function need not be compared. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScalarCall
        && label.equals(((ScalarCall) other).label)
        && Arrays.equals(arguments, ((ScalarCall) other).arguments);
  }

  @Override
  public int hashCode() {
    return Objects.hash(label, Arrays.hashCode(arguments));
  }
}
