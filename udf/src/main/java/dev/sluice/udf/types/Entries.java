package dev.sluice.udf.types;

import java.util.Map;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.jspecify.annotations.Nullable;

/** A Java map, as an SQL map. */
final class Entries extends JavaType {
  private static final long serialVersionUID = 1L;

  private final JavaType key;
  private final JavaType value;
  private final Container container;

  Entries(Class<?> raw, JavaType key, JavaType value, Container container) {
    super(raw);
    this.key = key;
    this.value = value;
    this.container = container;
  }

  @Override
  public DataType sqlType() {
    return DataTypes.createMapType(key.sqlType(), value.sqlType());
  }

  @Override
  long distanceOfValue(DataType argument) {
    if (!(argument instanceof MapType)) {
      return UNFIT;
    }
    MapType map = (MapType) argument;
    return key.distance(map.keyType()) + value.distance(map.valueType());
  }

  @Override
  public JavaType taking(DataType argument) {
    if (!(argument instanceof MapType)) {
      return this;
    }
    MapType map = (MapType) argument;
    return new Entries(raw, key.taking(map.keyType()), value.taking(map.valueType()), container);
  }

  @Override
  Object read(Object sql) {
    return fill(container.create(), (MapData) sql);
  }

  @Override
  Object readInto(Object initial, Object sql) {
    return Container.isReusable(initial) ? fill(initial, (MapData) sql) : read(sql);
  }

  private Object fill(Object target, MapData entries) {
    @SuppressWarnings("unchecked")
    Map<@Nullable Object, @Nullable Object> map = (Map<@Nullable Object, @Nullable Object>) target;
    ArrayData keys = entries.keyArray();
    ArrayData values = entries.valueArray();
    map.clear();
    for (int i = 0; i < keys.numElements(); i++) {
      map.put(Elements.at(keys, i, key), Elements.at(values, i, value));
    }
    return map;
  }

  @Override
  public void requireRestorable(Object java, @Nullable Object initial) {
    Container.requireSameOrder(java, initial);
    value.requireEachRestorable(((Map<?, ?>) java).values());
  }

  @Override
  Object write(Object java) {
    Map<?, ?> map = (Map<?, ?>) java;
    for (Object entryKey : map.keySet()) {
      if (entryKey == null) {
        throw new IllegalArgumentException("an SQL map cannot have a null key");
      }
    }
    return new ArrayBasedMapData(
        Elements.array(map.keySet(), key), Elements.array(map.values(), value));
  }
}
