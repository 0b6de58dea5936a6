package dev.sluice.udf;

import static java.util.stream.Collectors.joining;

import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.Label;
import dev.sluice.udf.calls.Scalar;
import dev.sluice.udf.calls.ScalarCall;
import dev.sluice.udf.types.JavaType;
import dev.sluice.udf.types.JavaTypes;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A public static method, which generated code calls directly. */
final class StaticMethod implements Scalar {
  private static final long serialVersionUID = 1L;
  private static final int MOST_LISTED = 30;

  private final Signature signature;
  private final JavaType result;

  private StaticMethod(Signature signature, JavaType result) {
    this.signature = signature;
    this.result = result;
  }

  static Binder binder(Label label, Class<?> owner, String name) {
    List<Method> methods = Overloads.named(owner, name);
    if (methods.isEmpty()) {
      throw new SettingException(
          "method", owner.getName() + " has no public method '" + name + "'." + choices(owner));
    }
    methods.removeIf(method -> !Modifier.isStatic(method.getModifiers()));
    if (methods.isEmpty()) {
      throw new SettingException(
          "method",
          owner.getName()
              + "."
              + name
              + " is not static. Make it so, or leave \"method\" out if the class is a UDF or an aggregate.");
    }
    Overloads overloads =
        new Overloads(
            methods,
            Method::getGenericParameterTypes,
            method -> JavaTypes.result(method.getGenericReturnType()),
            "method");
    return arguments -> {
      Method method = overloads.choose(arguments);
      Signature signature =
          new Signature(owner, method, method.getGenericParameterTypes(), arguments);
      return new ScalarCall(
          label,
          new StaticMethod(signature, JavaTypes.result(method.getGenericReturnType())),
          Seqs.of(signature.cast(arguments)));
    };
  }

  /** A sentence that names the class's static methods, if it has any. */
  static String choices(Class<?> owner) {
    String names =
        Arrays.stream(owner.getMethods())
            .filter(method -> Modifier.isStatic(method.getModifiers()))
            .map(Method::getName)
            .distinct()
            .sorted()
            .limit(MOST_LISTED)
            .collect(joining(", "));
    return names.isEmpty() ? "" : " Its public static methods include: " + names + ".";
  }

  @Override
  public DataType type() {
    return result.sqlType();
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] arguments) throws Throwable {
    return result.toSql(signature.invoke(null, arguments));
  }

  @Override
  public String code(List<String> arguments, BiFunction<Object, Class<?>, String> references) {
    // Spark's compiler cannot be relied on for these, so they go through a method handle.
    if (signature.varArgs
        || signature.owner.isInterface()
        || !signature.owner.getName().contains(".")) {
      return Scalar.super.code(arguments, references);
    }
    StringBuilder nulls = new StringBuilder();
    List<String> values = new ArrayList<>();
    for (JavaType parameter : signature.parameters) {
      String argument = arguments.get(values.size());
      Class<?> raw = parameter.raw();
      if (raw.isPrimitive()) {
        nulls.append(argument).append(" == null ? null : ");
        values.add(String.format("((%s) %s).%sValue()", boxed(raw), argument, raw.getName()));
      } else {
        values.add(
            String.format(
                "(%s) %s.toJava(%s)",
                raw.getTypeName(), references.apply(parameter, JavaType.class), argument));
      }
    }
    String call =
        String.format(
            "%s.%s(%s)", signature.owner.getName(), signature.name, String.join(", ", values));
    return nulls
        + (result.raw().isPrimitive()
            ? String.format("%s.valueOf(%s)", boxed(result.raw()), call)
            : String.format("%s.toSql(%s)", references.apply(result, JavaType.class), call));
  }

  private static String boxed(Class<?> primitive) {
    return ClassUtils.primitiveToWrapper(primitive).getName();
  }
}
