package dev.sluice.udf.types;

import java.util.Optional;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** A parameter that gets what Spark gives its own UDFs: a Row, a Scala collection or any Object. */
final class SparkValue extends JavaType {
  private static final long serialVersionUID = 1L;
  private static final int LAST_RESORT = 1000;

  private final Class<? extends DataType> accepted;
  private final DataType sqlType;
  private transient @Nullable Function1<Object, Object> converter;

  private SparkValue(Class<?> raw, Class<? extends DataType> accepted, DataType sqlType) {
    super(raw);
    this.accepted = accepted;
    this.sqlType = sqlType;
  }

  static Optional<JavaType> of(Class<?> raw) {
    return accepted(raw).map(types -> new SparkValue(raw, types, DataTypes.NullType));
  }

  private static Optional<Class<? extends DataType>> accepted(Class<?> raw) {
    if (raw == Row.class) {
      return Optional.of(StructType.class);
    }
    if (scala.collection.Seq.class.isAssignableFrom(raw)) {
      return Optional.of(ArrayType.class);
    }
    if (scala.collection.Map.class.isAssignableFrom(raw)) {
      return Optional.of(MapType.class);
    }
    return raw == Object.class ? Optional.of(DataType.class) : Optional.empty();
  }

  @Override
  public DataType sqlType() {
    return sqlType;
  }

  @Override
  long distanceOfValue(DataType argument) {
    if (!accepted.isInstance(argument)) {
      return UNFIT;
    }
    return raw == Object.class ? 2 * LAST_RESORT : LAST_RESORT;
  }

  @Override
  public JavaType taking(DataType argument) {
    return new SparkValue(raw, accepted, argument);
  }

  @Override
  Object read(Object sql) {
    if (converter == null) {
      converter = CatalystTypeConverters.createToScalaConverter(sqlType);
    }
    return converter.apply(sql);
  }

  @Override
  Object write(Object java) {
    throw new UnsupportedOperationException("Only a parameter has such a type");
  }
}
