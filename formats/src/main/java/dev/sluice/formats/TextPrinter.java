package dev.sluice.formats;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.sluice.conf.SettingException;
import dev.sluice.formats.json.JsonValueWriter;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Base64;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Writes a Catalyst value as text that {@link TextParser} reads back to the same value, and that is
 * the same on every JVM. Times are ISO 8601, binary is Base64, and nested values are JSON.
 */
public final class TextPrinter implements Serializable {
  private static final long serialVersionUID = 1L;

  private interface Spelling extends Serializable {
    String of(SpecializedGetters row, int ordinal);
  }

  private final Spelling spelling;
  private final boolean isString;

  private TextPrinter(Spelling spelling, boolean isString) {
    this.spelling = spelling;
    this.isString = isString;
  }

  /** Throws {@link SettingException} for a type that has no text, such as an interval. */
  public static TextPrinter of(DataType type, ZoneId zone) {
    return new TextPrinter(
        spelling(type, zone.normalized()), ValueKind.of(type) == ValueKind.STRING);
  }

  /** The field must not be null. */
  public String print(SpecializedGetters row, int ordinal) {
    return spelling.of(row, ordinal);
  }

  /** As {@link #print}, in UTF-8. The bytes are a copy, as rows and their buffers are reused. */
  public byte[] bytes(SpecializedGetters row, int ordinal) {
    if (!isString) {
      return print(row, ordinal).getBytes(StandardCharsets.UTF_8);
    }
    UTF8String text = row.getUTF8String(ordinal);
    byte[] copy = new byte[text.numBytes()];
    text.writeToMemory(copy, Platform.BYTE_ARRAY_OFFSET);
    return copy;
  }

  private static Spelling spelling(DataType type, ZoneId zone) {
    switch (ValueKind.of(type)) {
      case BOOLEAN:
        return (row, i) -> Boolean.toString(row.getBoolean(i));
      case BYTE:
        return (row, i) -> Byte.toString(row.getByte(i));
      case SHORT:
        return (row, i) -> Short.toString(row.getShort(i));
      case INT:
        return (row, i) -> Integer.toString(row.getInt(i));
      case LONG:
        return (row, i) -> Long.toString(row.getLong(i));
      case FLOAT:
        return (row, i) -> NumberOutput.toString(row.getFloat(i), true);
      case DOUBLE:
        return (row, i) -> NumberOutput.toString(row.getDouble(i), true);
      case DECIMAL:
        int precision = ((DecimalType) type).precision();
        int scale = ((DecimalType) type).scale();
        return (row, i) -> row.getDecimal(i, precision, scale).toJavaBigDecimal().toPlainString();
      case STRING:
        return (row, i) -> string(row.getUTF8String(i));
      case BINARY:
        return (row, i) -> Base64.getEncoder().encodeToString(row.getBinary(i));
      case DATE:
        return (row, i) -> LocalDate.ofEpochDay(row.getInt(i)).toString();
      case TIMESTAMP:
        return (row, i) -> instant(row.getLong(i), zone);
      case LOCAL_TIMESTAMP:
        return (row, i) -> wallClock(row.getLong(i));
      case NESTED:
        JsonValueWriter json = JsonValueWriter.of(type, zone);
        return (row, i) -> new String(json.bytes(row, i), StandardCharsets.UTF_8);
      default:
        if (type instanceof NullType) {
          return (row, i) -> "null";
        }
        throw new SettingException(
            "format",
            "Cannot write a value of type " + type.simpleString() + ". Cast it to string.");
    }
  }

  private static String string(UTF8String text) {
    byte[] bytes = text.getBytes();
    Utf8.check(bytes, 0, bytes.length);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  private static String instant(long micros, ZoneId zone) {
    Instant second = Instant.ofEpochSecond(Math.floorDiv(micros, Times.MICROS_PER_SECOND));
    ZoneOffset offset = zone.getRules().getOffset(second);
    // ISO 8601 has no offsets with seconds, which most zones had before 1900.
    if (offset.getTotalSeconds() % 60 != 0) {
      offset = ZoneOffset.UTC;
    }
    return wallClock(micros + offset.getTotalSeconds() * Times.MICROS_PER_SECOND) + offset.getId();
  }

  private static String wallClock(long micros) {
    LocalDateTime time = Times.wallClock(micros);
    return time.getSecond() == 0 && time.getNano() == 0 ? time + ":00" : time.toString();
  }
}
