package dev.sluice.udf.types;

import java.io.Serializable;
import java.util.Collection;
import java.util.Objects;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.jspecify.annotations.Nullable;

/** A Java type in a user's function, and the way between its values and Catalyst's. */
public abstract class JavaType implements Serializable {
  /** The distance of a value that cannot be passed. Sums of distances do not overflow. */
  public static final long UNFIT = Integer.MAX_VALUE;

  private static final long serialVersionUID = 1L;

  final Class<?> raw;

  JavaType(Class<?> raw) {
    this.raw = raw;
  }

  public final Class<?> raw() {
    return raw;
  }

  public abstract DataType sqlType();

  /** How far a value of this type is from fitting the parameter. The nearest overload is called. */
  public final long distance(DataType argument) {
    // Where nothing else decides, the overload that can take a null is called.
    return (argument instanceof NullType ? 0 : distanceOfValue(argument))
        + (raw.isPrimitive() ? 1 : 0);
  }

  abstract long distanceOfValue(DataType argument);

  /** This parameter, given a value that fits. Its {@link #sqlType} is what to cast that to. */
  public JavaType taking(DataType argument) {
    return this;
  }

  public final @Nullable Object toJava(@Nullable Object sql) {
    return sql == null ? null : read(sql);
  }

  public final @Nullable Object toSql(@Nullable Object java) {
    return java == null ? null : write(java);
  }

  /**
   * Throws if reading the written value back would order a collection in another way.
   *
   * @param initial what a constructor has put where it will be read into
   */
  public void requireRestorable(Object java, @Nullable Object initial) {}

  final boolean isNested() {
    return this instanceof Fields || this instanceof Elements || this instanceof Entries;
  }

  final void requireEachRestorable(Collection<?> values) {
    if (isNested()) {
      values.stream().filter(Objects::nonNull).forEach(value -> requireRestorable(value, null));
    }
  }

  abstract Object read(Object sql);

  abstract Object write(Object java);

  /** As {@link #read}, for a field that its class's constructor has set to {@code initial}. */
  Object readInto(Object initial, Object sql) {
    return read(sql);
  }
}
