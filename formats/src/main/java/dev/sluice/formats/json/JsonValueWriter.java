package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.UTF8JsonGenerator;
import dev.sluice.formats.TextPrinter;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.ValueKind;
import java.io.IOException;
import java.io.Serializable;
import java.time.ZoneId;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Writes one Catalyst value as JSON that {@link JsonValueReader} reads back. The writers are
 * classes, since a lambda with Jackson in its signature cannot be deserialized once relocated.
 */
public abstract class JsonValueWriter implements Serializable {
  private static final long serialVersionUID = 1L;

  public static JsonValueWriter of(DataType type, ZoneId zone) {
    if (type instanceof StructType) {
      return new OfStruct((StructType) type, zone);
    }
    if (type instanceof ArrayType) {
      return new OfArray((ArrayType) type, zone);
    }
    return type instanceof MapType ? new OfMap((MapType) type, zone) : new OfScalar(type, zone);
  }

  public final void write(JsonGenerator json, SpecializedGetters row, int ordinal)
      throws IOException {
    if (row.isNullAt(ordinal)) {
      json.writeNull();
    } else {
      writePresent(json, row, ordinal);
    }
  }

  /** The value alone, in UTF-8. */
  public final byte[] bytes(SpecializedGetters row, int ordinal) {
    return JsonOutput.once(json -> write(json, row, ordinal));
  }

  protected abstract void writePresent(JsonGenerator json, SpecializedGetters row, int ordinal)
      throws IOException;

  private static final class OfScalar extends JsonValueWriter {
    private static final long serialVersionUID = 1L;
    private final ValueKind kind;
    private final TextPrinter text;

    OfScalar(DataType type, ZoneId zone) {
      kind = ValueKind.of(type);
      text = TextPrinter.of(type, zone);
    }

    @Override
    protected void writePresent(JsonGenerator json, SpecializedGetters row, int ordinal)
        throws IOException {
      switch (kind) {
        case BOOLEAN:
          json.writeBoolean(row.getBoolean(ordinal));
          break;
        case INT:
          json.writeNumber(row.getInt(ordinal));
          break;
        case LONG:
          json.writeNumber(row.getLong(ordinal));
          break;
        case FLOAT:
          json.writeNumber(row.getFloat(ordinal));
          break;
        case DOUBLE:
          json.writeNumber(row.getDouble(ordinal));
          break;
        case BYTE:
        case SHORT:
        case DECIMAL:
          json.writeNumber(text.print(row, ordinal));
          break;
        case STRING:
          writeString(json, row.getUTF8String(ordinal));
          break;
        default:
          json.writeString(text.print(row, ordinal));
      }
    }

    private static void writeString(JsonGenerator json, UTF8String text) throws IOException {
      if (!(json instanceof UTF8JsonGenerator)) {
        json.writeString(text.toString());
        return;
      }
      boolean onHeap = text.getBaseObject() instanceof byte[];
      byte[] bytes = onHeap ? (byte[]) text.getBaseObject() : text.getBytes();
      int from = onHeap ? (int) (text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET) : 0;
      Utf8.check(bytes, from, from + text.numBytes());
      json.writeUTF8String(bytes, from, text.numBytes());
    }
  }

  private static final class OfStruct extends JsonValueWriter {
    private static final long serialVersionUID = 1L;
    private final int width;
    private final JsonRowWriter fields;

    OfStruct(StructType type, ZoneId zone) {
      width = type.size();
      fields = JsonRowWriter.of(type, field -> of(field, zone));
    }

    @Override
    protected void writePresent(JsonGenerator json, SpecializedGetters row, int ordinal)
        throws IOException {
      fields.write(json, row.getStruct(ordinal, width));
    }
  }

  private static final class OfArray extends JsonValueWriter {
    private static final long serialVersionUID = 1L;
    private final JsonValueWriter element;

    OfArray(ArrayType type, ZoneId zone) {
      element = of(type.elementType(), zone);
    }

    @Override
    protected void writePresent(JsonGenerator json, SpecializedGetters row, int ordinal)
        throws IOException {
      ArrayData array = row.getArray(ordinal);
      json.writeStartArray();
      for (int i = 0; i < array.numElements(); i++) {
        element.write(json, array, i);
      }
      json.writeEndArray();
    }
  }

  private static final class OfMap extends JsonValueWriter {
    private static final long serialVersionUID = 1L;
    private final TextPrinter key;
    private final JsonValueWriter value;

    OfMap(MapType type, ZoneId zone) {
      key = TextPrinter.of(type.keyType(), zone);
      value = of(type.valueType(), zone);
    }

    @Override
    protected void writePresent(JsonGenerator json, SpecializedGetters row, int ordinal)
        throws IOException {
      MapData map = row.getMap(ordinal);
      json.writeStartObject();
      for (int i = 0; i < map.numElements(); i++) {
        json.writeFieldName(key.print(map.keyArray(), i));
        value.write(json, map.valueArray(), i);
      }
      json.writeEndObject();
    }
  }
}
