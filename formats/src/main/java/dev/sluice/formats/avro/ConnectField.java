package dev.sluice.formats.avro;

import dev.sluice.conf.SourceConf;
import dev.sluice.formats.cdc.DebeziumType;
import dev.sluice.formats.cdc.DebeziumValues;
import java.time.ZoneId;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/** A column of a row image, whose {@code connect.name} may say more than its Avro type. */
final class ConnectField {
  private enum Meaning {
    AVRO,
    TEMPORAL,
    DECIMAL,
    VARIABLE_SCALE_DECIMAL,
    ZONED_TIMESTAMP
  }

  private static final Shape VARIABLE_SCALE =
      Shape.nested(
          AvroSchemas.parse(
              "[\"null\",{\"type\":\"record\",\"name\":\"Decimal\",\"fields\":["
                  + "{\"name\":\"scale\",\"type\":\"int\"},"
                  + "{\"name\":\"value\",\"type\":\"bytes\"}]}]"));

  private final Schema declared;
  private final Schema type;
  private final DebeziumType temporal;
  private final Meaning meaning;

  ConnectField(Schema declared) {
    this.declared = declared;
    type = AvroSchemas.withoutNull(declared);
    String name = nameOf(type);
    temporal = DebeziumType.named(name);
    meaning = meaningOf(name);
  }

  static String nameOf(Schema type) {
    String connectName = type.getProp("connect.name");
    return connectName == null ? type.getFullName() : connectName;
  }

  private Meaning meaningOf(String name) {
    switch (type.getType()) {
      case INT:
      case LONG:
        return temporal == DebeziumType.PLAIN ? Meaning.AVRO : Meaning.TEMPORAL;
      case BYTES:
        return name.equals(DebeziumType.DECIMAL) && scale() != Integer.MIN_VALUE
            ? Meaning.DECIMAL
            : Meaning.AVRO;
      case RECORD:
        return name.equals(DebeziumType.VARIABLE_SCALE_DECIMAL)
            ? Meaning.VARIABLE_SCALE_DECIMAL
            : Meaning.AVRO;
      case STRING:
        return name.equals(DebeziumType.ZONED_TIMESTAMP) ? Meaning.ZONED_TIMESTAMP : Meaning.AVRO;
      default:
        return Meaning.AVRO;
    }
  }

  /** The column's type where {@code columns} does not declare it. */
  DataType naturalType() {
    DataType temporalType = temporal.naturalType();
    if (meaning == Meaning.TEMPORAL && temporalType != null) {
      return temporalType;
    }
    switch (meaning) {
      case DECIMAL:
        int precision = parameter("connect.decimal.precision", DecimalType.MAX_PRECISION());
        return scale() >= 0 && scale() <= precision && precision <= DecimalType.MAX_PRECISION()
            ? DataTypes.createDecimalType(precision, scale())
            : DataTypes.StringType;
      case VARIABLE_SCALE_DECIMAL:
        return DataTypes.StringType;
      case ZONED_TIMESTAMP:
        return DataTypes.TimestampType;
      default:
        return shape().type();
    }
  }

  /** How to decode the field for its {@link #conversion}. */
  Shape shape() {
    switch (meaning) {
      case TEMPORAL:
        return optional(Schema.Type.LONG);
      case DECIMAL:
        return optional(Schema.Type.BYTES);
      case VARIABLE_SCALE_DECIMAL:
        return VARIABLE_SCALE;
      default:
        return Shape.nested(declared);
    }
  }

  Conversion conversion(DataType column, SourceConf source, ZoneId zone) {
    DebeziumValues values = new DebeziumValues(column, zone, source.timestampUnit());
    switch (meaning) {
      case TEMPORAL:
        return (from, place, to, ordinal) ->
            values.setWhole(from.getLong(place), temporal, to, ordinal);
      case DECIMAL:
        int scale = scale();
        return (from, place, to, ordinal) ->
            values.setDecimal(from.getBinary(place), scale, to, ordinal);
      case VARIABLE_SCALE_DECIMAL:
        return (from, place, to, ordinal) -> {
          InternalRow decimal = from.getStruct(place, 2);
          values.setDecimal(decimal.getBinary(1), decimal.getInt(0), to, ordinal);
        };
      default:
        return Conversion.of(shape().type(), column, source, zone);
    }
  }

  private static Shape optional(Schema.Type type) {
    return Shape.nested(Schema.createUnion(Schema.create(Schema.Type.NULL), Schema.create(type)));
  }

  private int scale() {
    return Logical.of(type) == Logical.DECIMAL
        ? Logical.decimal(type).getScale()
        : parameter("scale", Integer.MIN_VALUE);
  }

  private int parameter(String name, int otherwise) {
    Object parameters = type.getObjectProp("connect.parameters");
    return parameters instanceof Map
        ? NumberUtils.toInt(String.valueOf(((Map<?, ?>) parameters).get(name)), otherwise)
        : otherwise;
  }
}
