package dev.sluice.formats.avro;

import dev.sluice.conf.SettingException;
import dev.sluice.formats.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The schema of a sink that names none. Every field is optional, so that adding or dropping a
 * column is a compatible change.
 */
final class DerivedSchema {
  private static final String ROOT = "sluice.Value";

  private DerivedSchema() {}

  static Schema of(StructType columns) {
    return record(Arrays.asList(columns.fields()), "");
  }

  private static Schema record(List<StructField> columns, String path) {
    Map<String, List<StructField>> byFirstName = new LinkedHashMap<>();
    for (StructField column : columns) {
      String first = column.name().split("\\.", 2)[0];
      byFirstName.computeIfAbsent(first, name -> new ArrayList<>()).add(column);
    }
    List<Schema.Field> fields = new ArrayList<>();
    byFirstName.forEach((name, group) -> fields.add(field(name, group, path)));
    return Schema.createRecord(
        path.isEmpty() ? ROOT : ROOT + "." + path + ".Value", null, null, false, fields);
  }

  private static Schema.Field field(String name, List<StructField> group, String parent) {
    String path = AvroSchemas.child(parent, name);
    if (!name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
      throw refusal(path, "Avro names have only letters, digits and _. Rename it with AS.");
    }
    List<StructField> inner = new ArrayList<>();
    for (StructField column : group) {
      if (!column.name().equals(name)) {
        String rest = column.name().substring(name.length() + 1);
        inner.add(DataTypes.createStructField(rest, column.dataType(), true));
      } else if (group.size() > 1) {
        throw refusal(path, "another column has, or starts with, its name. Rename one with AS.");
      }
    }
    Schema type = inner.isEmpty() ? schema(group.get(0).dataType(), path) : record(inner, path);
    return new Schema.Field(name, optional(type), null, JsonProperties.NULL_VALUE);
  }

  private static Schema optional(Schema type) {
    return type.isNullable() ? type : Schema.createUnion(Schema.create(Schema.Type.NULL), type);
  }

  private static Schema schema(DataType type, String path) {
    if (type instanceof StructType) {
      return record(Arrays.asList(((StructType) type).fields()), path);
    }
    if (type instanceof ArrayType) {
      return Schema.createArray(optional(schema(((ArrayType) type).elementType(), path)));
    }
    if (type instanceof MapType && ((MapType) type).keyType().equals(DataTypes.StringType)) {
      return Schema.createMap(optional(schema(((MapType) type).valueType(), path)));
    }
    if (type instanceof DecimalType) {
      DecimalType decimal = (DecimalType) type;
      return LogicalTypes.decimal(decimal.precision(), decimal.scale())
          .addToSchema(Schema.create(Schema.Type.BYTES));
    }
    return type.equals(DataTypes.NullType) ? Schema.create(Schema.Type.NULL) : leaf(type, path);
  }

  private static Schema leaf(DataType type, String path) {
    switch (ValueKind.of(type)) {
      case BOOLEAN:
        return Schema.create(Schema.Type.BOOLEAN);
      case BYTE:
      case SHORT:
      case INT:
        return Schema.create(Schema.Type.INT);
      case LONG:
        return Schema.create(Schema.Type.LONG);
      case FLOAT:
        return Schema.create(Schema.Type.FLOAT);
      case DOUBLE:
        return Schema.create(Schema.Type.DOUBLE);
      case STRING:
        return Schema.create(Schema.Type.STRING);
      case BINARY:
        return Schema.create(Schema.Type.BYTES);
      case DATE:
        return LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIMESTAMP:
        return LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case LOCAL_TIMESTAMP:
        return LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      default:
        throw refusal(path, "Avro has no type for " + type.simpleString() + ". CAST it.");
    }
  }

  private static SettingException refusal(String column, String reason) {
    return new SettingException(
        "format", "Cannot write column '" + column + "' as Avro: " + reason);
  }
}
