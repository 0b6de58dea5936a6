package dev.sluice.udf.types;

import static java.util.stream.Collectors.toList;

import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.TypeUtils;

/** Infers SQL types from Java's. A type that has none gives an {@link UnsupportedTypeException}. */
public final class JavaTypes {
  enum Use {
    PARAMETER,
    RESULT,
    STATE
  }

  private final Use use;
  private final Set<Class<?>> enclosing = new HashSet<>();

  private JavaTypes(Use use) {
    this.use = use;
  }

  public static JavaType parameter(Type type) {
    return new JavaTypes(Use.PARAMETER).of(type);
  }

  public static JavaType result(Type type) {
    return new JavaTypes(Use.RESULT).of(type);
  }

  /** The fields of an aggregate, as a struct that gives back an equal object. */
  public static JavaType state(Class<?> aggregate) {
    return new JavaTypes(Use.STATE).fields(aggregate);
  }

  /** A new object of a class that {@link #state} has accepted. */
  public static Object newInstance(Class<?> type) {
    return Fields.create(type);
  }

  /** What a type gives for one of the type parameters of a class or interface above it. */
  public static Type argument(Type type, Class<?> generic, int index) {
    return TypeUtils.getTypeArguments(type, generic)
        .getOrDefault(generic.getTypeParameters()[index], Object.class);
  }

  private JavaType of(Type type) {
    if (type instanceof WildcardType) {
      return of(((WildcardType) type).getUpperBounds()[0]);
    }
    if (type instanceof TypeVariable) {
      return of(erased(type));
    }
    Class<?> raw = erased(type);
    Optional<JavaType> simple = Atom.of(raw, use);
    if (!simple.isPresent() && use == Use.PARAMETER) {
      simple = SparkValue.of(raw);
    }
    return simple.orElseGet(() -> composite(type, raw));
  }

  private static Class<?> erased(Type type) {
    if (type instanceof TypeVariable) {
      return erased(((TypeVariable<?>) type).getBounds()[0]);
    }
    if (type instanceof GenericArrayType) {
      Class<?> component = erased(((GenericArrayType) type).getGenericComponentType());
      return java.lang.reflect.Array.newInstance(component, 0).getClass();
    }
    return (Class<?>)
        (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type);
  }

  private JavaType composite(Type type, Class<?> raw) {
    if (raw.isArray()) {
      return new Elements(raw, of(TypeUtils.getArrayComponentType(type)), Container.LIST);
    }
    if (Collection.class.isAssignableFrom(raw)) {
      return new Elements(raw, of(argument(type, Collection.class, 0)), container(raw));
    }
    if (Map.class.isAssignableFrom(raw)) {
      return new Entries(
          raw, of(argument(type, Map.class, 0)), of(argument(type, Map.class, 1)), container(raw));
    }
    if (use == Use.PARAMETER || !isPlainClass(raw)) {
      throw new UnsupportedTypeException(type.getTypeName() + " has no SQL type");
    }
    return fields(raw);
  }

  private Container container(Class<?> raw) {
    return use == Use.RESULT ? Container.LIST : Container.of(raw);
  }

  private static boolean isPlainClass(Class<?> raw) {
    return !raw.isEnum()
        && !Modifier.isAbstract(raw.getModifiers())
        && !raw.getName().matches("(javax?|scala|org\\.apache\\.(spark|hadoop))\\..*");
  }

  private JavaType fields(Class<?> raw) {
    if (!enclosing.add(raw)) {
      throw new UnsupportedTypeException(raw.getName() + " contains itself");
    }
    List<Field> fields =
        FieldUtils.getAllFieldsList(raw).stream()
            .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
            .filter(field -> !field.isSynthetic())
            .collect(toList());
    if (fields.isEmpty()
        || fields.stream().map(Field::getName).distinct().count() < fields.size()) {
      throw new UnsupportedTypeException(raw.getName() + " needs fields, with distinct names");
    }
    if (use == Use.STATE) {
      Fields.requireConstructor(raw);
      // Moving a field does not change what is stored.
      fields.sort(Comparator.comparing(Field::getName));
    }
    List<JavaType> types = new ArrayList<>();
    for (Field field : fields) {
      try {
        types.add(of(field.getGenericType()));
      } catch (UnsupportedTypeException e) {
        throw new UnsupportedTypeException(
            String.format("in %s.%s, %s", raw.getSimpleName(), field.getName(), e.getMessage()));
      }
    }
    enclosing.remove(raw);
    return new Fields(raw, fields, types);
  }
}
