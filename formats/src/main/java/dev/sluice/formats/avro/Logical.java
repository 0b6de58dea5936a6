package dev.sluice.formats.avro;

import dev.sluice.conf.Names;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Avro's logical types, with those that are newer than the bundled library. */
enum Logical {
  NONE,
  DECIMAL(Schema.Type.BYTES, Schema.Type.FIXED),
  BIG_DECIMAL(Schema.Type.BYTES),
  UUID(Schema.Type.FIXED),
  DURATION(Schema.Type.FIXED),
  DATE(Schema.Type.INT),
  TIME_MILLIS(TimeUnit.MILLISECONDS, Schema.Type.INT),
  TIME_MICROS(TimeUnit.MICROSECONDS, Schema.Type.LONG),
  TIMESTAMP_MILLIS(TimeUnit.MILLISECONDS, Schema.Type.LONG),
  TIMESTAMP_MICROS(TimeUnit.MICROSECONDS, Schema.Type.LONG),
  TIMESTAMP_NANOS(TimeUnit.NANOSECONDS, Schema.Type.LONG),
  LOCAL_TIMESTAMP_MILLIS(TimeUnit.MILLISECONDS, Schema.Type.LONG),
  LOCAL_TIMESTAMP_MICROS(TimeUnit.MICROSECONDS, Schema.Type.LONG),
  LOCAL_TIMESTAMP_NANOS(TimeUnit.NANOSECONDS, Schema.Type.LONG);

  private final TimeUnit unit;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<Schema.Type> carriers;

  Logical(Schema.Type... carriers) {
    this(TimeUnit.DAYS, carriers);
  }

  Logical(TimeUnit unit, Schema.Type... carriers) {
    this.unit = unit;
    this.carriers = Arrays.asList(carriers);
  }

  /** As the specification demands, an unknown or misplaced logical type counts as none. */
  static Logical of(Schema schema) {
    String name = schema.getProp("logicalType");
    for (Logical logical : values()) {
      if (logical.carriers.contains(schema.getType()) && Names.word(logical).equals(name)) {
        return logical.isSound(schema) ? logical : NONE;
      }
    }
    return NONE;
  }

  static LogicalTypes.Decimal decimal(Schema schema) {
    return (LogicalTypes.Decimal) schema.getLogicalType();
  }

  private boolean isSound(Schema schema) {
    switch (this) {
      case DECIMAL:
        return schema.getLogicalType() instanceof LogicalTypes.Decimal;
      case UUID:
        return schema.getFixedSize() == 16;
      case DURATION:
        return schema.getFixedSize() == 12;
      default:
        return true;
    }
  }

  /** What a time or a timestamp counts. */
  TimeUnit unit() {
    return unit;
  }

  boolean isTime() {
    return this == TIME_MILLIS || this == TIME_MICROS;
  }

  boolean isTimestamp() {
    return unit != TimeUnit.DAYS && !isTime();
  }

  boolean isLocal() {
    return this == LOCAL_TIMESTAMP_MILLIS
        || this == LOCAL_TIMESTAMP_MICROS
        || this == LOCAL_TIMESTAMP_NANOS;
  }

  /** Whether the two differ at most in their unit or zone. */
  boolean meansSameAs(Logical other) {
    return this == other || (isTime() && other.isTime()) || (isTimestamp() && other.isTimestamp());
  }
}
