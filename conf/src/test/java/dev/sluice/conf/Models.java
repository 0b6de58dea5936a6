package dev.sluice.conf;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** All that the engine can learn from a model, apart from where it was written. */
final class Models {
  private static final Set<String> NO_PART = Set.of("place", "hashCode", "toString", "getClass");

  private Models() {}

  static Object of(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.map(Models::of);
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(Models::of).toList();
    }
    if (value instanceof String text) {
      return text.replaceAll("\\s+", " ");
    }
    boolean ours = value != null && value.getClass().getPackage().equals(Job.class.getPackage());
    return ours && !(value instanceof Enum) ? parts(value) : value;
  }

  private static Map<String, Object> parts(Object model) {
    Map<String, Object> parts = new TreeMap<>();
    for (Method method : model.getClass().getMethods()) {
      if (method.getParameterCount() == 0
          && method.getReturnType() != void.class
          && !Modifier.isStatic(method.getModifiers())
          && !NO_PART.contains(method.getName())) {
        parts.put(method.getName(), of(call(method, model)));
      }
    }
    if (model instanceof HBaseSinkConf sink) {
      parts.put("encoding", sink.encoding("tier"));
    }
    if (model instanceof WatermarkConf watermark) {
      parts.put("lateTo", of(watermark.lateTo("./late")));
    }
    return parts;
  }

  private static Object call(Method method, Object model) {
    try {
      return method.invoke(model);
    } catch (ReflectiveOperationException e) {
      return "fails with " + e.getCause().getClass();
    }
  }
}
