package dev.sluice.formats.cdc;

import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** What a whole number means, by the name of its Kafka Connect schema. */
public enum DebeziumType {
  /** No schema came with the value, so the column's declared type must tell. */
  UNKNOWN(TimeUnit.DAYS),
  /** Nothing but itself. */
  PLAIN(TimeUnit.DAYS),
  DATE(TimeUnit.DAYS),
  MILLI_TIME(TimeUnit.MILLISECONDS),
  MICRO_TIME(TimeUnit.MICROSECONDS),
  NANO_TIME(TimeUnit.NANOSECONDS),
  MILLI_TIMESTAMP(TimeUnit.MILLISECONDS),
  MICRO_TIMESTAMP(TimeUnit.MICROSECONDS),
  NANO_TIMESTAMP(TimeUnit.NANOSECONDS);

  /** The schema name of bytes that are an unscaled decimal; the parameter "scale" has the scale. */
  public static final String DECIMAL = "org.apache.kafka.connect.data.Decimal";

  /** The schema name of a struct of {@code scale} and unscaled {@code value}. */
  public static final String VARIABLE_SCALE_DECIMAL = "io.debezium.data.VariableScaleDecimal";

  /** The schema name of ISO text with an offset. */
  public static final String ZONED_TIMESTAMP = "io.debezium.time.ZonedTimestamp";

  /** Sent in place of a large value that an update left unchanged. */
  public static final String PLACEHOLDER = "__debezium_unavailable_value";

  private final TimeUnit unit;

  DebeziumType(TimeUnit unit) {
    this.unit = unit;
  }

  /** {@code name} is the schema's {@code name} in JSON, and its {@code connect.name} in Avro. */
  public static DebeziumType named(@Nullable String name) {
    switch (name == null ? "" : name) {
      case "io.debezium.time.Date":
      case "org.apache.kafka.connect.data.Date":
        return DATE;
      case "io.debezium.time.Time":
      case "org.apache.kafka.connect.data.Time":
        return MILLI_TIME;
      case "io.debezium.time.MicroTime":
        return MICRO_TIME;
      case "io.debezium.time.NanoTime":
        return NANO_TIME;
      case "io.debezium.time.Timestamp":
      case "org.apache.kafka.connect.data.Timestamp":
        return MILLI_TIMESTAMP;
      case "io.debezium.time.MicroTimestamp":
        return MICRO_TIMESTAMP;
      case "io.debezium.time.NanoTimestamp":
        return NANO_TIMESTAMP;
      default:
        return PLAIN;
    }
  }

  /** The type of a column that was not declared; null if the name changes nothing. */
  public @Nullable DataType naturalType() {
    if (this == DATE) {
      return DataTypes.DateType;
    }
    return isTimestamp() ? DataTypes.TimestampType : isTimeOfDay() ? DataTypes.StringType : null;
  }

  TimeUnit unit() {
    return unit;
  }

  boolean isTimestamp() {
    return this == MILLI_TIMESTAMP || this == MICRO_TIMESTAMP || this == NANO_TIMESTAMP;
  }

  boolean isTimeOfDay() {
    return this == MILLI_TIME || this == MICRO_TIME || this == NANO_TIME;
  }
}
