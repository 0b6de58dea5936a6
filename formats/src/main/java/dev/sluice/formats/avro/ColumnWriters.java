package dev.sluice.formats.avro;

import dev.sluice.formats.Misfit;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Compiles the writer of one column, of any type, as an Avro schema. */
final class ColumnWriters {
  private final String path;
  private final ZoneId zone;

  ColumnWriters(String path, ZoneId zone) {
    this.path = path;
    this.zone = zone;
  }

  ValueWriter of(DataType type, Schema schema) {
    ValueWriter value = present(type, schema);
    ValueWriter absent = nullWriter(schema);
    return (row, i, out) -> (row.isNullAt(i) ? absent : value).write(row, i, out);
  }

  private static ValueWriter nullWriter(Schema schema) {
    if (!schema.isNullable()) {
      return (row, i, out) -> {
        throw new Misfit("it is null, which the schema does not allow");
      };
    }
    return inBranch(schema, Schema.create(Schema.Type.NULL), (row, i, out) -> {});
  }

  private ValueWriter present(DataType type, Schema schema) {
    List<Schema> branches = AvroSchemas.valueBranches(schema);
    if (type instanceof StructType) {
      int size = ((StructType) type).size();
      ValueWriter fields =
          new RowWriters((StructType) type, path, zone).all(schema, Collections.emptyList());
      return (row, i, out) -> fields.write(row.getStruct(i, size), 0, out);
    }
    if (type.equals(DataTypes.NullType) && schema.isNullable()) {
      return nullWriter(schema);
    }
    if (branches.isEmpty()) {
      return (row, i, out) -> {
        throw new Misfit("the schema allows only null");
      };
    }
    branches.sort(
        Comparator.comparing((Schema branch) -> !Shape.leafType(branch).equals(type))
            .thenComparing(branch -> branch.getType() != Schema.Type.STRING));
    for (Schema branch : branches) {
      ValueWriter writer = value(type, branch);
      if (writer != null) {
        return inBranch(schema, branch, writer);
      }
    }
    throw RowWriters.mismatch(
        "Column '%s' holds %s, which cannot be written as Avro %s. CAST it, or change the schema.",
        path, type.simpleString(), AvroSchemas.describe(schema));
  }

  private static ValueWriter inBranch(Schema schema, Schema branch, ValueWriter writer) {
    if (!schema.isUnion()) {
      return writer;
    }
    int index = schema.getIndexNamed(branch.getFullName());
    return (row, i, out) -> {
      out.writeIndex(index);
      writer.write(row, i, out);
    };
  }

  private @Nullable ValueWriter value(DataType type, Schema schema) {
    if (type instanceof ArrayType && schema.getType() == Schema.Type.ARRAY) {
      return array(of(((ArrayType) type).elementType(), schema.getElementType()));
    }
    if (type instanceof MapType
        && ((MapType) type).keyType().equals(DataTypes.StringType)
        && schema.getType() == Schema.Type.MAP) {
      return map(of(((MapType) type).valueType(), schema.getValueType()));
    }
    return LeafWriters.of(type, schema, zone);
  }

  private static ValueWriter array(ValueWriter item) {
    return (row, ordinal, out) -> {
      ArrayData items = row.getArray(ordinal);
      out.setItemCount(items.numElements());
      for (int i = 0; i < items.numElements(); i++) {
        item.write(items, i, out);
      }
      out.writeArrayEnd();
    };
  }

  private static ValueWriter map(ValueWriter value) {
    return (row, ordinal, out) -> {
      MapData entries = row.getMap(ordinal);
      out.setItemCount(entries.numElements());
      for (int i = 0; i < entries.numElements(); i++) {
        out.writeBytes(entries.keyArray().getUTF8String(i).getBytes());
        value.write(entries.valueArray(), i, out);
      }
      out.writeMapEnd();
    };
  }
}
