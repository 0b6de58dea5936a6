package dev.sluice.udf;

import static java.lang.invoke.MethodType.methodType;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.types.JavaType;
import dev.sluice.udf.types.JavaTypes;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** A public Java method, as it takes the arguments of one call. Sent to executors. */
final class Signature implements Serializable {
  private static final long serialVersionUID = 1L;

  final Class<?> owner;
  final String name;
  final boolean isStatic;
  final boolean varArgs;

  /** One for each argument. */
  final JavaType[] parameters;

  /** As text, since Spark 2.4 cannot deserialize {@code void.class}. */
  private final String descriptor;

  private transient @Nullable MethodHandle handle;

  /** {@code types} are the parameters', with type variables filled in where they are known. */
  Signature(Class<?> owner, Method method, Type[] types, List<Expression> arguments) {
    this.owner = owner;
    this.name = method.getName();
    this.isStatic = Modifier.isStatic(method.getModifiers());
    this.varArgs = method.isVarArgs();
    this.descriptor =
        methodType(method.getReturnType(), method.getParameterTypes()).toMethodDescriptorString();
    this.parameters = new JavaType[arguments.size()];
    Arrays.setAll(parameters, i -> parameter(method, types, i).taking(arguments.get(i).dataType()));
  }

  /** What takes the argument at this place. */
  static JavaType parameter(Method method, Type[] types, int place) {
    int last = types.length - 1;
    return JavaTypes.parameter(
        method.isVarArgs() && place >= last
            ? TypeUtils.getArrayComponentType(types[last])
            : types[place]);
  }

  /** As Java would write it, without packages. */
  static String text(Method method, Type[] types) {
    String text =
        Arrays.stream(types)
            .map(type -> type.getTypeName().replaceAll("(\\w+[.$])+", ""))
            .collect(joining(", ", method.getName() + "(", ")"));
    return method.isVarArgs() ? text.replaceFirst("\\[]\\)$", "...)") : text;
  }

  List<Expression> cast(List<Expression> arguments) {
    return IntStream.range(0, parameters.length)
        .mapToObj(i -> Binder.cast(arguments.get(i), parameters[i].sqlType()))
        .collect(toList());
  }

  /** Calls the method with Catalyst values. A null for a primitive gives null, with no call. */
  @Nullable Object invoke(@Nullable Object receiver, @Nullable Object[] arguments)
      throws Throwable {
    @Nullable Object[] values = new Object[arguments.length];
    for (int i = 0; i < values.length; i++) {
      if (arguments[i] == null && parameters[i].raw().isPrimitive()) {
        return null;
      }
      values[i] = parameters[i].toJava(arguments[i]);
    }
    if (handle == null) {
      handle = find();
    }
    return (Object) handle.invokeExact(receiver, values);
  }

  private MethodHandle find() throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.publicLookup();
    MethodType type = MethodType.fromMethodDescriptorString(descriptor, owner.getClassLoader());
    MethodHandle method =
        isStatic
            ? MethodHandles.dropArguments(lookup.findStatic(owner, name, type), 0, Object.class)
            : lookup.findVirtual(owner, name, type).asFixedArity();
    if (varArgs) {
      int last = type.parameterCount() - 1;
      method = method.asCollector(type.parameterType(last), parameters.length - last);
    }
    return method.asType(method.type().generic()).asSpreader(Object[].class, parameters.length);
  }
}
