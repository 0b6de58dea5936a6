package dev.sluice.core;

import dev.sluice.conf.ColumnConf;
import dev.sluice.conf.SettingException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Declared columns as Spark types, and columns by name. */
public final class Columns {
  private Columns() {}

  /** Every column is nullable, and {@code char} and {@code varchar} are strings. */
  public static StructType schema(List<ColumnConf> columns) {
    StructType schema = new StructType();
    for (ColumnConf column : columns) {
      schema = schema.add(column.name(), plain(parse(column)));
    }
    return schema;
  }

  /** The place of the column with this name, in any letter case. */
  public static Optional<Integer> find(StructType schema, String name) {
    List<String> names = Arrays.asList(schema.fieldNames());
    return names.contains(name)
        ? Optional.of(names.indexOf(name))
        : names.stream().filter(name::equalsIgnoreCase).findFirst().map(names::indexOf);
  }

  /** The place of the query's column that the setting {@code key} names. */
  public static int require(StructType schema, String name, String key) {
    return find(schema, name)
        .orElseThrow(() ->
            new SettingException(
                key,
                String.format(
                    "\"%s\" names the column '%s', which the query does not return. Add it to the SELECT, or name one of: %s.",
                    key, name, String.join(", ", schema.fieldNames()))));
  }

  private static DataType parse(ColumnConf column) {
    try {
      return CatalystSqlParser$.MODULE$.parseDataType(column.type());
    } catch (Exception e) {
      if (e instanceof AnalysisException || e instanceof ArithmeticException) {
        throw new SettingException(
            "columns",
            String.format(
                "Column '%s' has the type '%s', which is not a Spark SQL type. Use one such as string, int, bigint, double, decimal(12,2), boolean, date, timestamp or binary.",
                column.name(), column.type()));
      }
      throw e;
    }
  }

  private static DataType plain(DataType type) {
    if (type instanceof ArrayType) {
      return DataTypes.createArrayType(plain(((ArrayType) type).elementType()));
    }
    if (type instanceof MapType) {
      MapType map = (MapType) type;
      return DataTypes.createMapType(plain(map.keyType()), plain(map.valueType()));
    }
    if (type instanceof StructType) {
      List<StructField> fields =
          Arrays.stream(((StructType) type).fields())
              .map(
                  field -> DataTypes.createStructField(field.name(), plain(field.dataType()), true))
              .collect(Collectors.toList());
      return DataTypes.createStructType(fields);
    }
    return type.simpleString().matches("(var)?char.*") ? DataTypes.StringType : type;
  }
}
