package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Misfit;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Writes a row's first fields as a JSON object. */
public final class JsonRowWriter implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final BitSet NONE = new BitSet();

  private final SerializedString[] names;
  private final JsonValueWriter[] values;

  private JsonRowWriter(SerializedString[] names, JsonValueWriter[] values) {
    this.names = names;
    this.values = values;
  }

  public static JsonRowWriter of(StructType columns, Function<DataType, JsonValueWriter> writers) {
    StructField[] fields = columns.fields();
    SerializedString[] names = new SerializedString[fields.length];
    JsonValueWriter[] values = new JsonValueWriter[fields.length];
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < fields.length; i++) {
      String name = fields[i].name();
      if (!seen.add(name)) {
        throw new SettingException(
            "format",
            "Two columns are named '" + name + "', and JSON keeps only one. Rename one with AS.");
      }
      names[i] = new SerializedString(name);
      values[i] = writers.apply(fields[i].dataType());
    }
    return new JsonRowWriter(names, values);
  }

  void write(JsonGenerator json, InternalRow row) throws IOException {
    write(json, row, NONE);
  }

  public void write(JsonGenerator json, InternalRow row, BitSet leftOut) throws IOException {
    json.writeStartObject();
    for (int i = leftOut.nextClearBit(0); i < names.length; i = leftOut.nextClearBit(i + 1)) {
      json.writeFieldName(names[i]);
      try {
        values[i].write(json, row, i);
      } catch (BadRecordException e) {
        throw Misfit.inColumn(names[i].getValue(), e);
      }
    }
    json.writeEndObject();
  }
}
