package dev.sluice.formats.json;

import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Misfit;
import dev.sluice.formats.TextParser;
import dev.sluice.formats.ValueKind;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.unsafe.types.UTF8String;

/** Turns JSON values into one column's. Dialects override how. For one thread. */
public class JsonColumn {
  private final String name;
  private final DataType type;
  private final ValueKind kind;
  private final TextParser text;
  private final JsonValueReader nested;
  private final Parsers parsers = new Parsers();

  public JsonColumn(StructField column, ZoneId zone, Optional<TimeUnit> epochUnit) {
    this(column, zone, epochUnit, JsonValueReader.of(column.dataType(), zone, epochUnit));
  }

  protected JsonColumn(
      StructField column, ZoneId zone, Optional<TimeUnit> epochUnit, JsonValueReader nested) {
    this.name = column.name();
    this.type = column.dataType();
    this.kind = ValueKind.of(type);
    this.text = TextParser.of(type, zone, epochUnit);
    this.nested = nested;
  }

  /** Sets the field, to null if the value is missing. A string points into the message. */
  public final void set(Span value, InternalRow row, int ordinal) {
    if (!value.hasValue()) {
      row.setNullAt(ordinal);
      return;
    }
    try {
      if (value.kind() == Span.Kind.OBSTACLE) {
        throw new BadRecordException("expected an object on the way, but found " + value.excerpt());
      }
      value.unescape(parsers);
      convert(value, row, ordinal);
    } catch (Misfit e) {
      throw Misfit.inColumn(name, e.about(value.excerpt(), type));
    } catch (BadRecordException e) {
      throw Misfit.inColumn(name, e);
    }
  }

  /** Converts a value that is not null, and has no escapes left. May throw {@link Misfit}. */
  protected void convert(Span value, InternalRow row, int ordinal) {
    if (kind == ValueKind.STRING && value.isString()) {
      row.update(
          ordinal, UTF8String.fromBytes(value.bytes(), value.from(), value.to() - value.from()));
    } else if (kind == ValueKind.NESTED) {
      // A string may hold the JSON, as databases send their JSON columns.
      row.update(ordinal, nested.read(parsers, value.bytes(), value.from(), value.to()));
    } else if (kind == ValueKind.BINARY && !value.isString()) {
      throw new Misfit("it is not a Base64 string");
    } else {
      text.parse(value.bytes(), value.from(), value.to(), row, ordinal);
    }
  }
}
