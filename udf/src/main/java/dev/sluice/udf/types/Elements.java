package dev.sluice.udf.types;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** A Java array or collection, as an SQL array. */
final class Elements extends JavaType {
  private static final long serialVersionUID = 1L;

  private final JavaType element;
  private final Container container;

  Elements(Class<?> raw, JavaType element, Container container) {
    super(raw);
    this.element = element;
    this.container = container;
  }

  @Override
  public DataType sqlType() {
    return DataTypes.createArrayType(element.sqlType());
  }

  @Override
  long distanceOfValue(DataType argument) {
    return argument instanceof ArrayType
        ? element.distance(((ArrayType) argument).elementType()) + (raw.isArray() ? 1 : 0)
        : UNFIT;
  }

  @Override
  public JavaType taking(DataType argument) {
    return argument instanceof ArrayType
        ? new Elements(raw, element.taking(((ArrayType) argument).elementType()), container)
        : this;
  }

  @Override
  Object read(Object sql) {
    if (!raw.isArray()) {
      return fill(container.create(), (ArrayData) sql);
    }
    ArrayData values = (ArrayData) sql;
    Object array = Array.newInstance(element.raw, values.numElements());
    for (int i = 0; i < values.numElements(); i++) {
      if (values.isNullAt(i) && element.raw.isPrimitive()) {
        throw new IllegalArgumentException("an array with a null is not a " + raw.getSimpleName());
      }
      Array.set(array, i, at(values, i, element));
    }
    return array;
  }

  @Override
  Object readInto(Object initial, Object sql) {
    return !raw.isArray() && Container.isReusable(initial)
        ? fill(initial, (ArrayData) sql)
        : read(sql);
  }

  private Object fill(Object target, ArrayData values) {
    @SuppressWarnings("unchecked")
    Collection<@Nullable Object> collection = (Collection<@Nullable Object>) target;
    collection.clear();
    for (int i = 0; i < values.numElements(); i++) {
      collection.add(at(values, i, element));
    }
    return collection;
  }

  static @Nullable Object at(ArrayData values, int index, JavaType type) {
    return values.isNullAt(index) ? null : type.read(values.get(index, type.sqlType()));
  }

  @Override
  Object write(Object java) {
    if (!raw.isArray()) {
      return array((Collection<?>) java, element);
    }
    @Nullable Object[] values = new Object[Array.getLength(java)];
    for (int i = 0; i < values.length; i++) {
      values[i] = element.toSql(Array.get(java, i));
    }
    return new GenericArrayData(values);
  }

  @Override
  public void requireRestorable(Object java, @Nullable Object initial) {
    Container.requireSameOrder(java, initial);
    if (element.isNested()) {
      element.requireEachRestorable(
          raw.isArray() ? Arrays.asList((Object[]) java) : (Collection<?>) java);
    }
  }

  static ArrayData array(Collection<?> items, JavaType type) {
    @Nullable Object[] values = new Object[items.size()];
    int next = 0;
    for (Object item : items) {
      values[next++] = type.toSql(item);
    }
    return new GenericArrayData(values);
  }
}
