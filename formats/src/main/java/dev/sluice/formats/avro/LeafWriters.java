package dev.sluice.formats.avro;

import dev.sluice.formats.Misfit;
import dev.sluice.formats.ValueKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Writers of values that have no parts and are not null. */
final class LeafWriters {
  private interface TextWriter {
    void write(String text, Encoder out) throws IOException;
  }

  private LeafWriters() {}

  /** Null if a column of this type cannot be written as the schema. */
  static @Nullable ValueWriter of(DataType type, Schema schema, ZoneId zone) {
    Logical logical = Logical.of(schema);
    switch (ValueKind.of(type)) {
      case BOOLEAN:
        return schema.getType() == Schema.Type.BOOLEAN
            ? (row, i, out) -> out.writeBoolean(row.getBoolean(i))
            : null;
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        return integer(type, schema);
      case FLOAT:
      case DOUBLE:
        return floating(type, schema);
      case STRING:
        return string(schema);
      case BINARY:
        return logical == Logical.NONE ? binary(schema) : null;
      case DATE:
        return logical == Logical.DATE ? (row, i, out) -> out.writeInt(row.getInt(i)) : null;
      case TIMESTAMP:
        return timestamp(logical, zone);
      case LOCAL_TIMESTAMP:
        return logical.isLocal() ? timestamp(logical, ZoneOffset.UTC) : null;
      case DECIMAL:
        return logical == Logical.DECIMAL ? decimal((DecimalType) type, schema) : null;
      default:
        return null;
    }
  }

  private static @Nullable ValueWriter integer(DataType type, Schema schema) {
    int size = type.defaultSize();
    if (Logical.of(schema) == Logical.DECIMAL) {
      return (row, i, out) -> writeDecimal(BigDecimal.valueOf(longAt(row, i, size)), schema, out);
    }
    switch (schema.getType()) {
      case INT:
        return (row, i, out) -> {
          long value = longAt(row, i, size);
          if ((int) value != value) {
            throw new Misfit(value + " does not fit an int");
          }
          out.writeInt((int) value);
        };
      case LONG:
        return (row, i, out) -> out.writeLong(longAt(row, i, size));
      case FLOAT:
        return (row, i, out) -> out.writeFloat((float) longAt(row, i, size));
      case DOUBLE:
        return (row, i, out) -> out.writeDouble((double) longAt(row, i, size));
      default:
        return null;
    }
  }

  private static long longAt(SpecializedGetters row, int ordinal, int size) {
    switch (size) {
      case Byte.BYTES:
        return row.getByte(ordinal);
      case Short.BYTES:
        return row.getShort(ordinal);
      case Integer.BYTES:
        return row.getInt(ordinal);
      default:
        return row.getLong(ordinal);
    }
  }

  private static @Nullable ValueWriter floating(DataType type, Schema schema) {
    boolean isFloat = type.equals(DataTypes.FloatType);
    if (schema.getType() == Schema.Type.DOUBLE) {
      return (row, i, out) -> out.writeDouble(isFloat ? row.getFloat(i) : row.getDouble(i));
    }
    return isFloat && schema.getType() == Schema.Type.FLOAT
        ? (row, i, out) -> out.writeFloat(row.getFloat(i))
        : null;
  }

  private static @Nullable ValueWriter timestamp(Logical logical, ZoneId zone) {
    return logical.isTimestamp()
        ? (row, i, out) -> out.writeLong(Timestamps.fromMicros(row.getLong(i), logical, zone))
        : null;
  }

  private static ValueWriter decimal(DecimalType type, Schema schema) {
    int precision = type.precision();
    int scale = type.scale();
    return (row, i, out) ->
        writeDecimal(row.getDecimal(i, precision, scale).toJavaBigDecimal(), schema, out);
  }

  private static @Nullable ValueWriter binary(Schema schema) {
    switch (schema.getType()) {
      case BYTES:
      case FIXED:
      case STRING:
        return (row, i, out) -> writeBytes(row.getBinary(i), schema, out);
      default:
        return null;
    }
  }

  private static @Nullable ValueWriter string(Schema schema) {
    Logical logical = Logical.of(schema);
    switch (logical) {
      case NONE:
        return plainString(schema);
      case DECIMAL:
        return parsing(schema, (text, out) -> writeDecimal(new BigDecimal(text), schema, out));
      case BIG_DECIMAL:
        return parsing(schema, LeafWriters::writeBigDecimal);
      case UUID:
        return parsing(schema, LeafWriters::writeUuid);
      case DURATION:
        return parsing(schema, LeafWriters::writeDuration);
      case TIME_MILLIS:
      case TIME_MICROS:
        return parsing(
            schema,
            (text, out) ->
                out.writeLong(LocalTime.parse(text).toNanoOfDay() / logical.unit().toNanos(1)));
      default:
        return null;
    }
  }

  private static @Nullable ValueWriter plainString(Schema schema) {
    switch (schema.getType()) {
      case STRING:
      case BYTES:
        return (row, i, out) -> out.writeBytes(row.getUTF8String(i).getBytes());
      case ENUM:
        return (row, i, out) -> {
          String symbol = row.getUTF8String(i).toString();
          if (!schema.hasEnumSymbol(symbol)) {
            throw new Misfit("'" + symbol + "' is not one of " + schema.getEnumSymbols());
          }
          out.writeEnum(schema.getEnumOrdinal(symbol));
        };
      default:
        return null;
    }
  }

  private static ValueWriter parsing(Schema schema, TextWriter writer) {
    return (row, i, out) -> {
      String text = row.getUTF8String(i).toString();
      try {
        writer.write(text, out);
      } catch (IllegalArgumentException | DateTimeException e) {
        throw new Misfit("'" + text + "' is not a " + AvroSchemas.describe(schema));
      }
    };
  }

  static void writeBytes(byte[] bytes, Schema schema, Encoder out) throws IOException {
    if (schema.getType() != Schema.Type.FIXED) {
      out.writeBytes(bytes);
    } else if (bytes.length == schema.getFixedSize()) {
      out.writeFixed(bytes);
    } else {
      throw new Misfit("it has " + bytes.length + " bytes, not " + schema.getFixedSize());
    }
  }

  private static void writeDecimal(BigDecimal value, Schema schema, Encoder out)
      throws IOException {
    writeBytes(Decimals.unscaledBytes(value, schema), schema, out);
  }

  private static void writeBigDecimal(String text, Encoder out) throws IOException {
    BigDecimal value = new BigDecimal(text);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder parts = EncoderFactory.get().directBinaryEncoder(bytes, null);
    parts.writeBytes(value.unscaledValue().toByteArray());
    parts.writeInt(value.scale());
    out.writeBytes(bytes.toByteArray());
  }

  private static void writeUuid(String text, Encoder out) throws IOException {
    UUID uuid = UUID.fromString(text);
    ByteBuffer bytes = ByteBuffer.allocate(16);
    bytes.putLong(uuid.getMostSignificantBits()).putLong(uuid.getLeastSignificantBits());
    out.writeFixed(bytes.array());
  }

  @SuppressWarnings("JavaPeriodGetDays")
  private static void writeDuration(String text, Encoder out) throws IOException {
    int split = text.contains("T") ? text.indexOf('T') : text.length();
    Period date = text.startsWith("PT") ? Period.ZERO : Period.parse(text.substring(0, split));
    Duration time =
        split == text.length() ? Duration.ZERO : Duration.parse("P" + text.substring(split));
    ByteBuffer bytes = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
    for (long part : new long[] {date.toTotalMonths(), date.getDays(), time.toMillis()}) {
      if (part >>> Integer.SIZE != 0) {
        throw new Misfit(text + " is negative or too long for an Avro duration");
      }
      bytes.putInt((int) part);
    }
    out.writeFixed(bytes.array());
  }
}
