package dev.sluice.formats.avro;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaParseException;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** How the values of a schema appear in SQL. */
final class Shape {
  static final int MAX_DEPTH = 100;
  static final int MAX_TYPES = 100_000;

  enum Kind {
    LEAF,
    /** One member per field. */
    RECORD,
    /** A union of several types beside null: one member per type, of which one is set. */
    CHOICE,
    ARRAY,
    MAP,
    /** A record inside itself, which SQL cannot type: JSON text. */
    RECURSION
  }

  /** As declared, so with its null branch if it has one. */
  final Schema declared;

  final Schema schema;
  final Kind kind;
  final List<String> names = new ArrayList<>();
  final List<Shape> members = new ArrayList<>();

  /** Whether the members are columns of their own, rather than parts of one value. */
  final boolean isFlattened;

  /** The number of columns. */
  final int width;

  /** Records become dotted columns at any depth, except inside arrays and maps. */
  static Shape flattened(Schema schema) {
    return flattened(schema, MAX_DEPTH);
  }

  /** Records below the first {@code levels} become structs. */
  static Shape flattened(Schema schema, int levels) {
    return new Shape(schema, levels, 0, new Walk());
  }

  static Shape nested(Schema schema) {
    return flattened(schema, 0);
  }

  private Shape(Schema declared, int levels, int depth, Walk walk) {
    walk.visit(depth);
    this.declared = declared;
    schema = AvroSchemas.withoutNull(declared);
    kind = kindOf(schema, walk);
    isFlattened = levels > 0 && isGroup();
    if (kind == Kind.RECORD) {
      walk.open.add(schema.getFullName());
      for (Schema.Field field : schema.getFields()) {
        names.add(field.name());
        members.add(new Shape(field.schema(), levels - 1, depth + 1, walk));
      }
      walk.open.remove(schema.getFullName());
    } else if (kind == Kind.CHOICE) {
      for (Schema branch : AvroSchemas.valueBranches(schema)) {
        names.add(branchName(schema, branch));
        members.add(new Shape(branch, levels - 1, depth + 1, walk));
      }
    } else if (kind == Kind.ARRAY || kind == Kind.MAP) {
      Schema item = kind == Kind.ARRAY ? schema.getElementType() : schema.getValueType();
      members.add(new Shape(item, 0, depth + 1, walk));
    }
    width = isFlattened ? members.stream().mapToInt(member -> member.width).sum() : 1;
  }

  private static Kind kindOf(Schema schema, Walk walk) {
    switch (schema.getType()) {
      case RECORD:
        return walk.open.contains(schema.getFullName()) ? Kind.RECURSION : Kind.RECORD;
      case UNION:
        return AvroSchemas.valueBranches(schema).isEmpty() ? Kind.LEAF : Kind.CHOICE;
      case ARRAY:
        return Kind.ARRAY;
      case MAP:
        return Kind.MAP;
      default:
        return Kind.LEAF;
    }
  }

  /** The name of the member that holds a union's branch. */
  static String branchName(Schema union, Schema branch) {
    long namesakes =
        union.getTypes().stream().filter(other -> other.getName().equals(branch.getName())).count();
    return namesakes == 1 ? branch.getName() : branch.getFullName().replace('.', '_');
  }

  boolean isGroup() {
    return kind == Kind.RECORD || kind == Kind.CHOICE;
  }

  /** The path of a whole message: a record's fields need no prefix. */
  String rootPath() {
    return kind == Kind.RECORD ? "" : "value";
  }

  StructType columns() {
    List<StructField> columns = new ArrayList<>();
    addColumns(rootPath(), columns);
    return DataTypes.createStructType(columns);
  }

  private void addColumns(String path, List<StructField> columns) {
    if (!isFlattened) {
      columns.add(DataTypes.createStructField(path, type(), true));
      return;
    }
    for (int i = 0; i < members.size(); i++) {
      members.get(i).addColumns(AvroSchemas.child(path, names.get(i)), columns);
    }
  }

  /** The place of a member's first column among this shape's columns, or in its struct. */
  int offsetOf(int member) {
    int offset = 0;
    for (int i = 0; i < member; i++) {
      offset += members.get(i).width;
    }
    return offset;
  }

  DataType type() {
    switch (kind) {
      case RECORD:
      case CHOICE:
        List<StructField> fields = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
          fields.add(DataTypes.createStructField(names.get(i), members.get(i).type(), true));
        }
        return DataTypes.createStructType(Collections.unmodifiableList(fields));
      case ARRAY:
        return DataTypes.createArrayType(members.get(0).type());
      case MAP:
        return DataTypes.createMapType(DataTypes.StringType, members.get(0).type());
      case RECURSION:
        return DataTypes.StringType;
      default:
        return leafType(schema);
    }
  }

  static DataType leafType(Schema schema) {
    Logical logical = Logical.of(schema);
    switch (logical) {
      case NONE:
        return primitiveType(schema);
      case DATE:
        return DataTypes.DateType;
      case DECIMAL:
        int precision = Logical.decimal(schema).getPrecision();
        return precision > DecimalType.MAX_PRECISION()
            ? DataTypes.StringType
            : DataTypes.createDecimalType(precision, Logical.decimal(schema).getScale());
      default:
        return logical.isTimestamp() ? DataTypes.TimestampType : DataTypes.StringType;
    }
  }

  private static DataType primitiveType(Schema schema) {
    switch (schema.getType()) {
      case BOOLEAN:
        return DataTypes.BooleanType;
      case INT:
        return DataTypes.IntegerType;
      case LONG:
        return DataTypes.LongType;
      case FLOAT:
        return DataTypes.FloatType;
      case DOUBLE:
        return DataTypes.DoubleType;
      case BYTES:
      case FIXED:
        return DataTypes.BinaryType;
      default:
        return DataTypes.StringType;
    }
  }

  /** A small schema that uses each named type twice expands exponentially, hence the count. */
  private static final class Walk {
    final Set<String> open = new HashSet<>();
    int types;

    void visit(int depth) {
      if (depth > MAX_DEPTH) {
        throw new SchemaParseException("it is nested more than " + MAX_DEPTH + " levels deep");
      }
      if (++types > MAX_TYPES) {
        throw new SchemaParseException("it expands to more than " + MAX_TYPES + " fields");
      }
    }
  }
}
