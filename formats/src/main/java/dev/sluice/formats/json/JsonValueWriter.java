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

/** Writes one Catalyst value as JSON that {@link JsonValueReader} reads back. */
public final class JsonValueWriter implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Writes a value that is not null. */
  public interface Present extends Serializable {
    void write(JsonGenerator json, SpecializedGetters row, int ordinal) throws IOException;
  }

  private final Present present;

  private JsonValueWriter(Present present) {
    this.present = present;
  }

  public static JsonValueWriter of(DataType type, ZoneId zone) {
    return new JsonValueWriter(present(type, zone));
  }

  /** For a format with a spelling of its own. */
  public static JsonValueWriter of(Present present) {
    return new JsonValueWriter(present);
  }

  public void write(JsonGenerator json, SpecializedGetters row, int ordinal) throws IOException {
    if (row.isNullAt(ordinal)) {
      json.writeNull();
    } else {
      present.write(json, row, ordinal);
    }
  }

  /** The value alone, in UTF-8. */
  public byte[] bytes(SpecializedGetters row, int ordinal) {
    return JsonOutput.once(json -> write(json, row, ordinal));
  }

  private static Present present(DataType type, ZoneId zone) {
    if (ValueKind.of(type) == ValueKind.NESTED) {
      return nested(type, zone);
    }
    TextPrinter text = TextPrinter.of(type, zone);
    switch (ValueKind.of(type)) {
      case BOOLEAN:
        return (json, row, i) -> json.writeBoolean(row.getBoolean(i));
      case BYTE:
        return (json, row, i) -> json.writeNumber(row.getByte(i));
      case SHORT:
        return (json, row, i) -> json.writeNumber(row.getShort(i));
      case INT:
        return (json, row, i) -> json.writeNumber(row.getInt(i));
      case LONG:
        return (json, row, i) -> json.writeNumber(row.getLong(i));
      case FLOAT:
        return (json, row, i) -> json.writeNumber(row.getFloat(i));
      case DOUBLE:
        return (json, row, i) -> json.writeNumber(row.getDouble(i));
      case DECIMAL:
        return (json, row, i) -> json.writeNumber(text.print(row, i));
      case STRING:
        return (json, row, i) -> writeString(json, row.getUTF8String(i));
      default:
        return (json, row, i) -> json.writeString(text.print(row, i));
    }
  }

  private static Present nested(DataType type, ZoneId zone) {
    if (type instanceof StructType) {
      int width = ((StructType) type).size();
      JsonRowWriter fields = JsonRowWriter.of((StructType) type, field -> of(field, zone));
      return (json, row, i) -> fields.write(json, row.getStruct(i, width));
    }
    if (type instanceof ArrayType) {
      JsonValueWriter element = of(((ArrayType) type).elementType(), zone);
      return (json, row, i) -> writeArray(json, row.getArray(i), element);
    }
    TextPrinter key = TextPrinter.of(((MapType) type).keyType(), zone);
    JsonValueWriter value = of(((MapType) type).valueType(), zone);
    return (json, row, i) -> writeMap(json, row.getMap(i), key, value);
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

  private static void writeArray(JsonGenerator json, ArrayData array, JsonValueWriter element)
      throws IOException {
    json.writeStartArray();
    for (int i = 0; i < array.numElements(); i++) {
      element.write(json, array, i);
    }
    json.writeEndArray();
  }

  private static void writeMap(
      JsonGenerator json, MapData map, TextPrinter key, JsonValueWriter value) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < map.numElements(); i++) {
      json.writeFieldName(key.print(map.keyArray(), i));
      value.write(json, map.valueArray(), i);
    }
    json.writeEndObject();
  }
}
