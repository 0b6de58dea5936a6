package dev.sluice.formats.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.sluice.formats.Misfit;
import dev.sluice.formats.cdc.DebeziumType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;
import org.apache.avro.Schema;
import org.apache.spark.sql.types.DataTypes;

/** Turns dates, times and decimals as people write them into what Debezium would send. */
final class DebeziumSpelling {
  private DebeziumSpelling() {}

  static boolean isVariableScaleDecimal(JsonNode value, Schema schema) {
    return (value.isNumber() || value.isTextual())
        && schema.getFullName().equals(DebeziumType.VARIABLE_SCALE_DECIMAL);
  }

  /** Any other value is returned as it is. */
  static JsonNode sent(JsonNode value, Schema schema, ZoneId zone) {
    try {
      if (isVariableScaleDecimal(value, schema)) {
        BigDecimal number = new BigDecimal(value.asText());
        byte[] unscaled = number.unscaledValue().toByteArray();
        return JsonNodeFactory.instance
            .objectNode()
            .put("scale", number.scale())
            .put("value", new String(unscaled, StandardCharsets.ISO_8859_1));
      }
      return value.isTextual() ? count(value, schema, zone) : value;
    } catch (NumberFormatException | DateTimeException e) {
      throw new Misfit(value + " is not a " + ConnectField.nameOf(schema));
    }
  }

  private static JsonNode count(JsonNode text, Schema schema, ZoneId zone) {
    switch (DebeziumType.named(ConnectField.nameOf(schema))) {
      case DATE:
        return LongNode.valueOf((Integer) JsonLeaves.parse(text, DataTypes.DateType, zone));
      case MILLI_TIME:
        return time(text, TimeUnit.MILLISECONDS);
      case MICRO_TIME:
        return time(text, TimeUnit.MICROSECONDS);
      case NANO_TIME:
        return time(text, TimeUnit.NANOSECONDS);
      case MILLI_TIMESTAMP:
        return wallClock(text, Logical.LOCAL_TIMESTAMP_MILLIS, zone);
      case MICRO_TIMESTAMP:
        return wallClock(text, Logical.LOCAL_TIMESTAMP_MICROS, zone);
      case NANO_TIMESTAMP:
        return wallClock(text, Logical.LOCAL_TIMESTAMP_NANOS, zone);
      default:
        return text;
    }
  }

  private static JsonNode time(JsonNode text, TimeUnit unit) {
    return LongNode.valueOf(LocalTime.parse(text.asText()).toNanoOfDay() / unit.toNanos(1));
  }

  private static JsonNode wallClock(JsonNode text, Logical type, ZoneId zone) {
    long micros = (Long) JsonLeaves.parse(text, DataTypes.TimestampType, zone);
    return LongNode.valueOf(Timestamps.fromMicros(micros, type, zone));
  }
}
