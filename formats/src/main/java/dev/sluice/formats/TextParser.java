package dev.sluice.formats;

import dev.sluice.core.BadRecordException;
import dev.sluice.formats.json.JsonValueReader;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Reads text as a Catalyst value of one type. Text that does not fit is a {@link
 * BadRecordException}, never a null. Binary is Base64, and nested values are JSON.
 */
public final class TextParser implements Serializable {
  private static final long serialVersionUID = 1L;

  private final DataType type;
  private final ValueKind kind;
  private final ZoneId zone;
  private final @Nullable TimeUnit epochUnit;
  private final @Nullable JsonValueReader json;

  private TextParser(DataType type, ZoneId zone, @Nullable TimeUnit epochUnit) {
    this.type = type;
    this.kind = ValueKind.of(type);
    this.zone = kind == ValueKind.LOCAL_TIMESTAMP ? ZoneOffset.UTC : zone.normalized();
    this.epochUnit = epochUnit;
    this.json =
        kind == ValueKind.NESTED
            ? JsonValueReader.of(type, zone, Optional.ofNullable(epochUnit))
            : null;
  }

  /** Times that name no zone are read in {@code zone}. */
  public static TextParser of(DataType type, ZoneId zone) {
    return new TextParser(type, zone, null);
  }

  /** Also reads a number as a timestamp, counted from 1970 in {@code epochUnit}. */
  public static TextParser of(DataType type, ZoneId zone, Optional<TimeUnit> epochUnit) {
    return new TextParser(type, zone, epochUnit.orElse(null));
  }

  public Object parse(String text) {
    byte[] bytes = Utf8.encode(text);
    InternalRow holder = new GenericInternalRow(1);
    parse(bytes, 0, bytes.length, holder, 0);
    return holder.get(0, type);
  }

  /** Sets a field from UTF-8 text, without boxing. A string points into {@code text}. */
  public void parse(byte[] text, int from, int to, InternalRow row, int ordinal) {
    if (kind == ValueKind.STRING) {
      Utf8.check(text, from, to);
      row.update(ordinal, UTF8String.fromBytes(text, from, to - from));
      return;
    }
    int start = from;
    int end = to;
    while (start < end && isBlank(text[start])) {
      start++;
    }
    while (start < end && isBlank(text[end - 1])) {
      end--;
    }
    try {
      set(text, start, end, row, ordinal);
    } catch (Misfit e) {
      throw e.about(Utf8.excerpt(text, from, to), type);
    }
  }

  private static boolean isBlank(byte b) {
    return b <= ' ' && (b == ' ' || b == '\t' || b == '\r' || b == '\n');
  }

  private void set(byte[] text, int from, int to, InternalRow row, int ordinal) {
    switch (kind) {
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        Numbers.setWhole(NumberText.whole(text, from, to), kind, row, ordinal);
        break;
      case FLOAT:
        row.setFloat(ordinal, NumberText.toFloat(text, from, to));
        break;
      case DOUBLE:
        row.setDouble(ordinal, NumberText.toDouble(text, from, to));
        break;
      case DECIMAL:
        row.update(ordinal, NumberText.decimal(text, from, to, (DecimalType) type));
        break;
      case BOOLEAN:
        row.setBoolean(ordinal, bool(text, from, to));
        break;
      case DATE:
        row.setInt(ordinal, TimeText.days(text, from, to));
        break;
      case TIMESTAMP:
      case LOCAL_TIMESTAMP:
        row.setLong(ordinal, TimeText.micros(text, from, to, zone, epochUnit));
        break;
      case BINARY:
        row.update(ordinal, base64(text, from, to));
        break;
      default:
        row.update(ordinal, nested(text, from, to));
    }
  }

  private Object nested(byte[] text, int from, int to) {
    if (json == null) {
      throw new Misfit("values of this type cannot be read from text");
    }
    Object value = json.read(text, from, to);
    if (value == null) {
      throw new Misfit("it is not an object or an array");
    }
    return value;
  }

  private static boolean bool(byte[] text, int from, int to) {
    switch (new String(text, from, to - from, StandardCharsets.ISO_8859_1)
        .toLowerCase(Locale.ROOT)) {
      case "true":
      case "t":
      case "yes":
      case "y":
      case "1":
        return true;
      case "false":
      case "f":
      case "no":
      case "n":
      case "0":
        return false;
      default:
        throw new Misfit("expected true, false, yes, no, 1 or 0");
    }
  }

  /** Throws {@link Misfit} if the text is not Base64. */
  public static byte[] base64(byte[] text, int from, int to) {
    try {
      return Base64.getDecoder().decode(Arrays.copyOfRange(text, from, to));
    } catch (IllegalArgumentException e) {
      throw new Misfit("it is not Base64");
    }
  }
}
