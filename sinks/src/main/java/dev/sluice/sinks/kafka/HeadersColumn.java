package dev.sluice.sinks.kafka;

import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Columns;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * The column that a sink's {@code headers} names: a map, or an array like {@code topic.headers}.
 */
final class HeadersColumn implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String SHAPES =
      "map<string,(string|binary)>|array<struct<[^:]+:string,[^:]+:(string|binary)>>";

  private final int ordinal;
  private final boolean isMap;
  private final boolean isText;

  HeadersColumn(StructType columns, String name) {
    ordinal = Columns.require(columns, name, "headers");
    DataType type = columns.apply(ordinal).dataType();
    String shape = type.catalogString();
    if (!shape.matches(SHAPES)) {
      throw new SettingException(
          "headers",
          String.format(
              "The column '%s' is %s. Make it a map of strings, as map('name', value) does, or pass on `topic.headers`.",
              name, shape));
    }
    isMap = shape.startsWith("map");
    isText = shape.matches(".*string>+");
  }

  List<Header> read(InternalRow row) {
    List<Header> headers = new ArrayList<>();
    if (row.isNullAt(ordinal)) {
      return headers;
    }
    if (isMap) {
      MapData map = row.getMap(ordinal);
      for (int i = 0; i < map.numElements(); i++) {
        headers.add(header(map.keyArray(), i, map.valueArray(), i));
      }
      return headers;
    }
    ArrayData pairs = row.getArray(ordinal);
    for (int i = 0; i < pairs.numElements(); i++) {
      if (!pairs.isNullAt(i)) {
        InternalRow pair = pairs.getStruct(i, 2);
        headers.add(header(pair, 0, pair, 1));
      }
    }
    return headers;
  }

  private Header header(SpecializedGetters names, int name, SpecializedGetters values, int value) {
    if (names.isNullAt(name)) {
      throw new BadRecordException("A header has no name. Give it one in the query.");
    }
    byte[] bytes = null;
    if (!values.isNullAt(value)) {
      bytes = isText ? values.getUTF8String(value).getBytes() : values.getBinary(value);
    }
    return new RecordHeader(names.getUTF8String(name).toString(), bytes);
  }
}
