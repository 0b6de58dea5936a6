package dev.sluice.formats.avro;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;

/** The row that the manual's type mapping gives for a value from Avro's own reader. */
final class ExpectedRows {
  private ExpectedRows() {}

  static Map<String, Object> of(Schema record, Object datum) {
    Map<String, Object> row = new LinkedHashMap<>();
    flatten("", record, datum, List.of(), row);
    return row;
  }

  private record Part(String name, Schema schema, Object datum, List<Schema> enclosing) {}

  private static void flatten(
      String path, Schema schema, Object datum, List<Schema> enclosing, Map<String, Object> row) {
    List<Part> parts = parts(schema, datum, enclosing);
    if (parts == null) {
      row.put(path.substring(1), value(schema, datum, enclosing));
    } else {
      parts.forEach(p -> flatten(path + "." + p.name, p.schema, p.datum, p.enclosing, row));
    }
  }

  private static List<Schema> types(Schema schema) {
    return schema.isUnion()
        ? schema.getTypes().stream().filter(type -> !type.isNullable()).toList()
        : List.of(schema);
  }

  private static List<Part> parts(Schema schema, Object datum, List<Schema> enclosing) {
    List<Schema> types = types(schema);
    if (types.size() > 1) {
      Schema held =
          datum == null
              ? null
              : schema.getTypes().get(GenericData.get().resolveUnion(schema, datum));
      return types.stream()
          .map(type -> new Part(type.getName(), type, type == held ? datum : null, enclosing))
          .toList();
    }
    Schema record = types.get(0);
    if (record.getType() != Schema.Type.RECORD || enclosing.stream().anyMatch(e -> e == record)) {
      return null;
    }
    List<Schema> inner = new ArrayList<>(enclosing);
    inner.add(record);
    List<Part> parts = new ArrayList<>();
    for (Schema.Field field : record.getFields()) {
      Object member = datum == null ? null : ((GenericRecord) datum).get(field.name());
      parts.add(new Part(field.name(), field.schema(), member, inner));
    }
    return parts;
  }

  private static Object value(Schema declared, Object datum, List<Schema> enclosing) {
    if (datum == null) {
      return null;
    }
    Map<String, Object> members = new LinkedHashMap<>();
    List<Part> parts = parts(declared, datum, enclosing);
    if (parts != null) {
      parts.forEach(p -> members.put(p.name, value(p.schema, p.datum, p.enclosing)));
      return members;
    }
    Schema schema = types(declared).get(0);
    if (datum instanceof Map<?, ?> map) {
      map.forEach((k, v) -> members.put(k.toString(), value(schema.getValueType(), v, enclosing)));
      return members;
    }
    if (datum instanceof List<?> list) {
      return list.stream().map(item -> value(schema.getElementType(), item, enclosing)).toList();
    }
    return leaf(schema, datum);
  }

  private static Object leaf(Schema schema, Object datum) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return new BigDecimal(new BigInteger(bytes(datum)), decimal.getScale());
    }
    if (schema.getLogicalType() != null) {
      boolean isMillis = schema.getLogicalType() instanceof LogicalTypes.TimestampMillis;
      return datum instanceof Integer days
          ? LocalDate.ofEpochDay(days)
          : Instant.EPOCH.plus((Long) datum, isMillis ? ChronoUnit.MILLIS : ChronoUnit.MICROS);
    }
    return switch (schema.getType()) {
      case BYTES, FIXED -> "0x" + HexFormat.of().formatHex(bytes(datum));
      case STRING, ENUM, RECORD -> datum.toString();
      default -> datum;
    };
  }

  private static byte[] bytes(Object datum) {
    return datum instanceof GenericFixed fixed ? fixed.bytes() : ((ByteBuffer) datum).array();
  }
}
