package dev.sluice.formats.json;

import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Misfit;
import dev.sluice.formats.TextParser;
import dev.sluice.formats.ValueKind;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Turns JSON values into one column's. Dialects override how. For one thread. */
public class JsonColumn {
  private final String name;
  private final DataType type;
  private final ValueKind kind;
  private final TextParser text;
  private final @Nullable JsonValueReader nested;
  private final Parsers parsers = new Parsers();

  public JsonColumn(StructField column, ZoneId zone, Optional<TimeUnit> epochUnit) {
    this(column, zone, epochUnit, type -> JsonValueReader.of(type, zone, epochUnit));
  }

  protected JsonColumn(
      StructField column,
      ZoneId zone,
      Optional<TimeUnit> epochUnit,
      Function<DataType, JsonValueReader> nested) {
    this.name = column.name();
    this.type = column.dataType();
    this.kind = ValueKind.of(type);
    this.text = TextParser.of(type, zone, epochUnit);
    this.nested = kind == ValueKind.NESTED ? nested.apply(type) : null;
  }

  /** Sets the field, to null if the value is missing. A string points into the message. */
  public final void set(Span value, InternalRow row, int ordinal) {
    if (!value.hasValue()) {
      row.setNullAt(ordinal);
      return;
    }
    try {
      setPresent(value, row, ordinal);
    } catch (BadRecordException e) {
      throw Misfit.inColumn(name, e);
    }
  }

  /** Sets the field to a value that is not null. A bad record does not name the column. */
  protected final void setPresent(Span value, InternalRow row, int ordinal) {
    if (value.kind() == Span.Kind.OBSTACLE) {
      throw new BadRecordException("expected an object on the way, but found " + value.excerpt());
    }
    value.unescape(parsers);
    try {
      convert(value, row, ordinal);
    } catch (Misfit e) {
      throw e.about(value.excerpt(), type);
    }
  }

  protected final @Nullable Object read(JsonValueReader reader, Span value) {
    return reader.read(parsers, value.bytes(), value.from(), value.to());
  }

  /** Converts a value that is not null, and has no escapes left. May throw {@link Misfit}. */
  protected void convert(Span value, InternalRow row, int ordinal) {
    if (kind == ValueKind.STRING && value.isString()) {
      row.update(
          ordinal, UTF8String.fromBytes(value.bytes(), value.from(), value.to() - value.from()));
    } else if (nested != null) {
      // A string may hold the JSON, as databases send their JSON columns.
      row.update(ordinal, read(nested, value));
    } else if (kind == ValueKind.BINARY && !value.isString()) {
      throw new Misfit("it is not a Base64 string");
    } else {
      text.parse(value.bytes(), value.from(), value.to(), row, ordinal);
    }
  }
}
