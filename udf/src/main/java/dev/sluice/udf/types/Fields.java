package dev.sluice.udf.types;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A user's class, as a struct of its fields. */
final class Fields extends JavaType {
  private static final long serialVersionUID = 1L;

  private static final ClassValue<MethodHandle> MAKERS =
      new ClassValue<MethodHandle>() {
        @Override
        protected MethodHandle computeValue(Class<?> type) {
          try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return MethodHandles.lookup()
                .unreflectConstructor(constructor)
                .asType(methodType(Object.class));
          } catch (ReflectiveOperationException e) {
            throw new UnsupportedTypeException(
                type.getName() + " needs a constructor with no parameters");
          }
        }
      };

  private final StructType struct;
  private final JavaType[] types;
  private transient MethodHandle @Nullable [] getters;
  private transient MethodHandle @Nullable [] setters;

  Fields(Class<?> raw, List<Field> fields, List<JavaType> types) {
    super(raw);
    StructType columns = new StructType();
    for (Field field : fields) {
      columns = columns.add(field.getName(), types.get(columns.size()).sqlType());
    }
    this.struct = columns;
    this.types = types.toArray(new JavaType[0]);
  }

  static void requireConstructor(Class<?> raw) {
    MAKERS.get(raw);
  }

  static Object create(Class<?> raw) {
    try {
      return (Object) MAKERS.get(raw).invokeExact();
    } catch (Throwable e) {
      return ExceptionUtils.rethrow(e);
    }
  }

  @Override
  public DataType sqlType() {
    return struct;
  }

  @Override
  long distanceOfValue(DataType argument) {
    return UNFIT;
  }

  @Override
  Object read(Object sql) {
    InternalRow row = (InternalRow) sql;
    try {
      MethodHandle[] get = getters();
      MethodHandle[] set = setters();
      Object made = create(raw);
      for (int i = 0; i < types.length; i++) {
        Object value = null;
        if (!row.isNullAt(i)) {
          Object stored = row.get(i, struct.apply(i).dataType());
          Object initial = (Object) get[i].invokeExact(made);
          value = initial == null ? types[i].read(stored) : types[i].readInto(initial, stored);
        }
        set[i].invokeExact(made, value);
      }
      return made;
    } catch (Throwable e) {
      return ExceptionUtils.rethrow(e);
    }
  }

  @Override
  Object write(Object java) {
    if (java.getClass() != raw) {
      throw new IllegalArgumentException(
          java.getClass().getName() + " would lose its own fields as a " + raw.getName());
    }
    @Nullable Object[] values = new Object[types.length];
    try {
      MethodHandle[] get = getters();
      for (int i = 0; i < values.length; i++) {
        values[i] = types[i].toSql((Object) get[i].invokeExact(java));
      }
      return new GenericInternalRow(values);
    } catch (Throwable e) {
      return ExceptionUtils.rethrow(e);
    }
  }

  @Override
  public void requireRestorable(Object java, @Nullable Object initial) {
    try {
      MethodHandle[] get = getters();
      Object fresh = null;
      for (int i = 0; i < types.length; i++) {
        Object value = types[i].isNested() ? (Object) get[i].invokeExact(java) : null;
        if (value != null) {
          fresh = fresh == null ? create(raw) : fresh;
          types[i].requireRestorable(value, (Object) get[i].invokeExact(fresh));
        }
      }
    } catch (Throwable e) {
      ExceptionUtils.<RuntimeException>rethrow(e);
    }
  }

  private MethodHandle[] getters() throws IllegalAccessException {
    if (getters == null) {
      MethodHandle[] made = new MethodHandle[types.length];
      for (int i = 0; i < made.length; i++) {
        made[i] =
            MethodHandles.lookup()
                .unreflectGetter(field(i))
                .asType(methodType(Object.class, Object.class));
      }
      getters = made;
    }
    return getters;
  }

  private MethodHandle[] setters() throws IllegalAccessException {
    if (setters == null) {
      MethodHandle[] made = new MethodHandle[types.length];
      for (int i = 0; i < made.length; i++) {
        made[i] =
            MethodHandles.lookup()
                .unreflectSetter(field(i))
                .asType(methodType(void.class, Object.class, Object.class));
      }
      setters = made;
    }
    return setters;
  }

  private Field field(int index) {
    Field field = FieldUtils.getField(raw, struct.apply(index).name(), true);
    // A public field too, which may be final or in a class that is not public.
    field.setAccessible(true);
    return field;
  }
}
