package dev.sluice.udf;

import dev.sluice.conf.SettingException;
import dev.sluice.core.catalyst.Seqs;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.calls.Label;
import dev.sluice.udf.calls.Scalar;
import dev.sluice.udf.calls.ScalarCall;
import dev.sluice.udf.types.JavaType;
import dev.sluice.udf.types.JavaTypes;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A class that implements one or more of Spark's {@code UDF0} to {@code UDF22}. */
final class JavaUdf implements Scalar {
  private static final long serialVersionUID = 1L;

  private final Class<?> type;
  private final Signature signature;
  private final JavaType result;
  private transient @Nullable Object instance;

  private JavaUdf(Class<?> type, Signature signature, JavaType result) {
    this.type = type;
    this.signature = signature;
    this.result = result;
  }

  /** The {@code call} method of each such interface of the class. */
  static List<Method> calls(Class<?> type) {
    List<Method> calls = new ArrayList<>();
    for (Class<?> face : ClassUtils.getAllInterfaces(type)) {
      if (face.getName().matches("org\\.apache\\.spark\\.sql\\.api\\.java\\.UDF\\d+")) {
        calls.addAll(Overloads.named(face, "call"));
      }
    }
    return calls;
  }

  /**
   * The binder of a class that has {@link #calls}.
   *
   * @throws SettingException if its types have no SQL types
   */
  static Binder binder(Label label, Class<?> type) {
    Overloads overloads =
        new Overloads(
            calls(type), call -> parameters(type, call), call -> result(type, call), "class");
    return arguments -> {
      Method call = overloads.choose(arguments);
      Signature signature =
          new Signature(call.getDeclaringClass(), call, parameters(type, call), arguments);
      return new ScalarCall(
          label,
          new JavaUdf(type, signature, result(type, call)),
          Seqs.of(signature.cast(arguments)));
    };
  }

  private static Type[] parameters(Class<?> type, Method call) {
    Type[] types = new Type[call.getParameterCount()];
    Arrays.setAll(types, i -> JavaTypes.argument(type, call.getDeclaringClass(), i));
    return types;
  }

  private static JavaType result(Class<?> type, Method call) {
    return JavaTypes.result(
        JavaTypes.argument(type, call.getDeclaringClass(), call.getParameterCount()));
  }

  @Override
  public DataType type() {
    return result.sqlType();
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] arguments) throws Throwable {
    if (instance == null) {
      instance = type.getConstructor().newInstance();
    }
    return result.toSql(signature.invoke(instance, arguments));
  }
}
