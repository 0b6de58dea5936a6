package dev.sluice.formats.cdc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.conf.SourceConf;
import dev.sluice.conf.SourceConf.Decimals;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Misfit;
import dev.sluice.formats.NumberText;
import dev.sluice.formats.TextParser;
import dev.sluice.formats.ValueKind;
import dev.sluice.formats.json.JsonColumn;
import dev.sluice.formats.json.JsonValueReader;
import dev.sluice.formats.json.Span;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads Debezium's spellings of numbers and times: by its schema, else by the declared type. */
final class DebeziumColumn extends JsonColumn {
  private static final JsonValueReader VARIABLE_SCALE =
      JsonValueReader.of(
          new StructType().add("scale", DataTypes.IntegerType).add("value", DataTypes.BinaryType),
          ZoneOffset.UTC);

  private final DataType type;
  private final ValueKind kind;
  private final DebeziumType meaning;
  private final DebeziumValues values;
  private final boolean interpretsNumbers;
  private final boolean takesVariableScale;

  /** The scale of a string that is a decimal in Base64; null if strings are not. */
  private final @Nullable Integer scale;

  /** Whether only a string's shape can tell Base64 from a number in text. */
  private final boolean undecided;

  /** {@code schema} is the column's in Kafka Connect, or a missing node. */
  DebeziumColumn(StructField column, JsonNode schema, SourceConf source, ZoneId zone) {
    super(
        column,
        zone,
        source.timestampUnit(),
        type ->
            JsonValueReader.of(type, leaf -> new Element(leaf, elementOf(schema), source, zone)));
    String name = schema.path("name").asText();
    type = column.dataType();
    kind = ValueKind.of(type);
    meaning = schema.isMissingNode() ? DebeziumType.UNKNOWN : DebeziumType.named(name);
    values = new DebeziumValues(type, zone, source.timestampUnit());
    interpretsNumbers = values.interprets(meaning);
    takesVariableScale =
        kind.isNumber()
            || (kind == ValueKind.STRING && name.equals(DebeziumType.VARIABLE_SCALE_DECIMAL));
    undecided = schema.isMissingNode() && !source.decimals().isPresent();
    scale = schema.isMissingNode() ? declaredScale(source) : scaleIn(schema);
  }

  private static JsonNode elementOf(JsonNode schema) {
    if (schema.has("items")) {
      return elementOf(schema.path("items"));
    }
    boolean scalar =
        !schema.path("type").asText().matches("struct|map")
            || schema.path("name").asText().equals(DebeziumType.VARIABLE_SCALE_DECIMAL);
    return scalar ? schema : MissingNode.getInstance();
  }

  private @Nullable Integer scaleIn(JsonNode schema) {
    boolean decimal = schema.path("name").asText().equals(DebeziumType.DECIMAL);
    return decimal && kind != ValueKind.BINARY
        ? schema.path("parameters").path("scale").asInt(Integer.MAX_VALUE)
        : null;
  }

  private @Nullable Integer declaredScale(SourceConf source) {
    Decimals spelling = source.decimals().orElse(null);
    if (kind == ValueKind.DECIMAL && spelling != Decimals.TEXT) {
      return ((DecimalType) type).scale();
    }
    return kind.isWhole() && spelling == Decimals.BASE64 ? 0 : null;
  }

  @Override
  protected void convert(Span value, InternalRow row, int ordinal) {
    if (interpretsNumbers && value.kind() == Span.Kind.NUMBER) {
      long number = NumberText.whole(value.bytes(), value.from(), value.to());
      values.setWhole(number, meaning, row, ordinal);
    } else if (scale != null && value.isString() && (!undecided || isBase64(value))) {
      values.setDecimal(
          TextParser.base64(value.bytes(), value.from(), value.to()), scale, row, ordinal);
    } else if (takesVariableScale && value.kind() == Span.Kind.NESTED) {
      setVariableScale(value, row, ordinal);
    } else {
      convertText(value, row, ordinal);
    }
  }

  private void convertText(Span value, InternalRow row, int ordinal) {
    try {
      super.convert(value, row, ordinal);
    } catch (BadRecordException e) {
      if (undecided && kind.isWhole() && value.isString()) {
        throw new BadRecordException(
            e.getMessage()
                + ". If it is a decimal in Base64, set the source's \"decimals\" to \"base64\"");
      }
      throw e;
    }
  }

  private void setVariableScale(Span value, InternalRow row, int ordinal) {
    InternalRow parts = (InternalRow) read(VARIABLE_SCALE, value);
    if (parts == null || parts.anyNull()) {
      throw new Misfit("it is not a number");
    }
    values.setDecimal(parts.getBinary(1), parts.getInt(0), row, ordinal);
  }

  /** Base64 comes in fours, and has no point or minus sign. */
  private static boolean isBase64(Span value) {
    if (value.to() == value.from() || (value.to() - value.from()) % 4 != 0) {
      return false;
    }
    boolean onlyDigits = true;
    for (int i = value.from(); i < value.to(); i++) {
      byte b = value.bytes()[i];
      if (b == '.' || b == '-') {
        return false;
      }
      onlyDigits &= b >= '0' && b <= '9';
    }
    if (onlyDigits) {
      throw new Misfit(
          "it could be digits or Base64. Set the source's \"decimals\" to \"text\" if the"
              + " connector's decimal.handling.mode is string, else to \"base64\"");
    }
    return true;
  }

  /** A scalar inside an array, map or struct, read as a column of its type would be. */
  private static final class Element implements JsonValueReader.Scalar {
    private final DataType type;
    private final DebeziumColumn column;
    private final Span span = new Span();
    private final InternalRow holder = new GenericInternalRow(1);

    Element(DataType type, JsonNode schema, SourceConf source, ZoneId zone) {
      this.type = type;
      this.column =
          new DebeziumColumn(DataTypes.createStructField("", type, true), schema, source, zone);
    }

    @Override
    public Object parse(Span.Kind kind, String text) {
      span.set(kind, text);
      column.setPresent(span, holder, 0);
      return holder.get(0, type);
    }
  }
}
