package dev.sluice.udf;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sluice.conf.SettingException;
import dev.sluice.udf.calls.Binder;
import dev.sluice.udf.types.JavaType;
import dev.sluice.udf.types.UnsupportedTypeException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A class's public methods of one name, and the choice among them for a call. */
final class Overloads {
  /** As in Java, a method with a variable number of parameters comes after any other. */
  private static final long VAR_ARGS = 1_000_000;

  private final Function<Method, Type[]> parameters;
  private final List<Method> usable = new ArrayList<>();
  private final List<String> refused = new ArrayList<>();

  /**
   * {@code parameters} gives a method's parameter types, and {@code check} throws {@link
   * UnsupportedTypeException} for a method of no use.
   *
   * @throws SettingException for {@code key}, if none is left
   */
  Overloads(
      List<Method> methods,
      Function<Method, Type[]> parameters,
      Consumer<Method> check,
      String key) {
    this.parameters = parameters;
    for (Method method : methods) {
      try {
        for (int i = 0; i < method.getParameterCount(); i++) {
          Signature.parameter(method, parameters.apply(method), i);
        }
        check.accept(method);
        usable.add(method);
      } catch (UnsupportedTypeException e) {
        refused.add(text(method) + " cannot be called from SQL, since " + e.getMessage());
      }
    }
    if (usable.isEmpty()) {
      throw new SettingException(key, String.join("; ", refused) + ". " + UserClass.TYPES);
    }
  }

  /** In a fixed order, since reflection has none. */
  static List<Method> named(Class<?> owner, String name) {
    return Arrays.stream(owner.getMethods())
        .filter(method -> method.getName().equals(name) && !isGenericBridge(owner, method))
        .sorted(Comparator.comparing(Method::toString))
        .collect(toList());
  }

  /** Other bridges stand for a method of a superclass that is not public. */
  private static boolean isGenericBridge(Class<?> owner, Method method) {
    return method.isBridge()
        && Arrays.stream(owner.getMethods())
            .anyMatch(other ->
                !other.isBridge()
                    && other.getName().equals(method.getName())
                    && other.getParameterCount() == method.getParameterCount());
  }

  /** The method that needs the least casting. */
  Method choose(List<Expression> arguments) {
    TreeMap<Long, List<Method>> byDistance = new TreeMap<>();
    for (Method method : usable) {
      byDistance
          .computeIfAbsent(distance(method, arguments), none -> new ArrayList<>())
          .add(method);
    }
    if (byDistance.firstKey() >= JavaType.UNFIT) {
      throw Binder.mismatch(
          String.format(
              "%s does not fit %s%s. Cast the arguments",
              Binder.types(arguments),
              texts(usable, " or "),
              refused.stream().map(reason -> "; " + reason).collect(joining())));
    }
    List<Method> nearest = byDistance.firstEntry().getValue();
    if (nearest.size() > 1) {
      throw Binder.mismatch(
          String.format(
              "%s fits %s equally well. Cast the arguments to choose one",
              Binder.types(arguments), texts(nearest, " and ")));
    }
    return nearest.get(0);
  }

  private long distance(Method method, List<Expression> arguments) {
    int count = method.getParameterCount();
    if (method.isVarArgs() ? arguments.size() < count - 1 : arguments.size() != count) {
      return JavaType.UNFIT;
    }
    long distance = method.isVarArgs() ? VAR_ARGS : 0;
    for (int i = 0; i < arguments.size(); i++) {
      distance +=
          Signature.parameter(method, parameters.apply(method), i)
              .distance(arguments.get(i).dataType());
    }
    return distance;
  }

  private String texts(List<Method> methods, String separator) {
    return methods.stream().map(this::text).collect(joining(separator));
  }

  private String text(Method method) {
    return Signature.text(method, parameters.apply(method));
  }
}
