package dev.sluice.formats.avro;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Misfit;
import dev.sluice.formats.TextParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Encodes the JSON values that have no parts. */
final class JsonLeaves {
  /** The text of a decimal is its digits to people, but its bytes to Avro. */
  enum Spelling {
    PLAIN,
    AVRO
  }

  private JsonLeaves() {}

  static boolean couldBe(JsonNode value, Schema schema) {
    switch (schema.getType()) {
      case NULL:
        return value.isNull();
      case RECORD:
      case MAP:
        return value.isObject();
      case ARRAY:
        return value.isArray();
      default:
        return value.isValueNode() && !value.isNull();
    }
  }

  /** Whether JSON has the type's values as they are, rather than, say, a number in quotes. */
  static boolean isNatural(JsonNode value, Schema schema) {
    switch (schema.getType()) {
      case BOOLEAN:
        return value.isBoolean();
      case INT:
      case LONG:
        return value.isIntegralNumber();
      case FLOAT:
      case DOUBLE:
        return value.isNumber();
      default:
        return value.isNumber() ? Logical.of(schema) == Logical.DECIMAL : !value.isBoolean();
    }
  }

  static Misfit notA(JsonNode value, Schema schema) {
    return new Misfit(
        StringUtils.abbreviate(value.toString(), 80)
            + " is not of type "
            + AvroSchemas.describe(schema));
  }

  static void write(JsonNode value, Schema schema, Spelling spelling, ZoneId zone, Encoder out)
      throws IOException {
    if (value.isNull()) {
      return;
    }
    if (isRawBytes(value, schema, spelling)) {
      if (!value.isTextual()) {
        throw notA(value, schema);
      }
      if (!StandardCharsets.ISO_8859_1.newEncoder().canEncode(value.asText())) {
        throw new Misfit("bytes are written as characters from \\u0000 to \\u00ff");
      }
      LeafWriters.writeBytes(value.asText().getBytes(StandardCharsets.ISO_8859_1), schema, out);
      return;
    }
    DataType type = typeOf(value, schema);

    Objects.requireNonNull(LeafWriters.of(type, schema, zone))
        .write(new GenericInternalRow(new Object[] {parse(value, type, zone)}), 0, out);
  }

  static Object parse(JsonNode value, DataType type, ZoneId zone) {
    try {
      return TextParser.of(type, zone).parse(value.asText());
    } catch (BadRecordException e) {
      throw new Misfit(String.valueOf(e.getMessage()));
    }
  }

  private static DataType typeOf(JsonNode value, Schema schema) {
    boolean isCount = schema.getType() == Schema.Type.INT || schema.getType() == Schema.Type.LONG;
    return isCount && value.isNumber() ? DataTypes.LongType : Shape.leafType(schema);
  }

  private static boolean isRawBytes(JsonNode value, Schema schema, Spelling spelling) {
    if (schema.getType() != Schema.Type.BYTES && schema.getType() != Schema.Type.FIXED) {
      return false;
    }
    return Logical.of(schema) == Logical.NONE
        || (value.isTextual()
            && (spelling == Spelling.AVRO || !StringUtils.isAsciiPrintable(value.asText())));
  }
}
