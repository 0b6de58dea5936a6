package dev.sluice.formats.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Misfit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.internal.Accessor;
import org.jspecify.annotations.Nullable;

/** Encodes JSON, as people write it or as Avro does, in Avro's binary form. Not for hot paths. */
final class JsonToAvro {
  /** Trying each type of nested unions can take exponential time. */
  private static final int MAX_VALUES = 1_000_000;

  private final ZoneId zone;
  private final boolean isChange;
  private int values;
  private int depth;

  private JsonToAvro(ZoneId zone, boolean isChange) {
    this.isChange = isChange;
    this.zone = zone;
  }

  /** Throws a {@link BadRecordException} that names the field at fault. */
  static byte[] encode(JsonNode value, Schema schema, SourceConf source, ZoneId zone) {
    return new JsonToAvro(zone, source.cdc().isPresent())
        .encode(value, schema, "", JsonLeaves.Spelling.PLAIN);
  }

  /** The value of a field that is left out: its default, else null if it may be null. */
  static byte[] omitted(Schema.Field field, ZoneId zone) {
    return new JsonToAvro(zone, false).omitted(field);
  }

  static byte[] defaultOf(Schema.Field field, ZoneId zone) {
    return new JsonToAvro(zone, false).defaultOf(field);
  }

  private byte[] omitted(Schema.Field field) {
    return !field.hasDefaultValue() && field.schema().isNullable()
        ? encode(NullNode.getInstance(), field.schema(), field.name(), JsonLeaves.Spelling.AVRO)
        : defaultOf(field);
  }

  private byte[] defaultOf(Schema.Field field) {
    if (!field.hasDefaultValue()) {
      throw new Misfit("it has no default");
    }
    JsonNode value = Accessor.defaultValue(field);
    if (field.schema().isNullable() && "null".equals(value.textValue())) {
      value = NullNode.getInstance();
    }
    try {
      return encode(value, field.schema(), field.name(), JsonLeaves.Spelling.AVRO);
    } catch (BadRecordException e) {
      throw new Misfit("its default, " + value + ", is not of its type");
    }
  }

  private byte[] encode(JsonNode value, Schema schema, String path, JsonLeaves.Spelling spelling) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      if (++depth > AvroInput.MAX_DEPTH || ++values > MAX_VALUES) {
        throw new Misfit("it is nested too deeply, or has over " + MAX_VALUES + " values");
      }
      JsonNode sent = isChange ? DebeziumSpelling.sent(value, schema, zone) : value;
      write(sent, schema, path, spelling, EncoderFactory.get().directBinaryEncoder(bytes, null));
    } catch (Misfit e) {
      String what = path.isEmpty() ? "The line" : "Field '" + path + "'";
      throw new BadRecordException(what + " does not fit the Avro schema: " + e.getMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      depth--;
    }
    return bytes.toByteArray();
  }

  private void write(
      JsonNode value, Schema schema, String path, JsonLeaves.Spelling spelling, Encoder out)
      throws IOException {
    if (schema.isUnion()) {
      writeUnion(value, schema, path, spelling, out);
      return;
    }
    if (!JsonLeaves.couldBe(value, schema)) {
      throw JsonLeaves.notA(value, schema);
    }
    switch (schema.getType()) {
      case RECORD:
        writeRecord(value, schema, path, spelling, out);
        break;
      case ARRAY:
        out.setItemCount(value.size());
        for (JsonNode item : value) {
          out.writeFixed(encode(item, schema.getElementType(), path, spelling));
        }
        out.writeArrayEnd();
        break;
      case MAP:
        out.setItemCount(value.size());
        for (Map.Entry<String, JsonNode> entry : value.properties()) {
          out.writeString(entry.getKey());
          out.writeFixed(encode(entry.getValue(), schema.getValueType(), path, spelling));
        }
        out.writeMapEnd();
        break;
      default:
        JsonLeaves.write(value, schema, spelling, zone, out);
    }
  }

  private void writeRecord(
      JsonNode value, Schema schema, String path, JsonLeaves.Spelling spelling, Encoder out)
      throws IOException {
    Map<String, JsonNode> given = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : value.properties()) {
      if (given.put(fieldName(schema, entry.getKey()), entry.getValue()) != null) {
        throw new Misfit("it has '" + entry.getKey() + "' twice");
      }
    }
    for (Schema.Field field : schema.getFields()) {
      JsonNode member = given.getOrDefault(field.name(), missingFlag(field, schema, given));
      if (member != null) {
        out.writeFixed(
            encode(member, field.schema(), AvroSchemas.child(path, field.name()), spelling));
        continue;
      }
      try {
        out.writeFixed(omitted(field));
      } catch (Misfit e) {
        throw new Misfit("'" + field.name() + "' is missing, and " + e.getMessage());
      }
    }
  }

  /** GoldenGate's flags need not be typed: a column is missing if the JSON leaves it out. */
  private static @Nullable JsonNode missingFlag(
      Schema.Field field, Schema record, Map<String, JsonNode> given) {
    String column = MissingFlags.columnOf(field, record);
    return column == null ? null : BooleanNode.valueOf(!given.containsKey(column));
  }

  private static String fieldName(Schema record, String key) {
    if (record.getField(key) != null) {
      return key;
    }
    for (Schema.Field field : record.getFields()) {
      if (field.name().equalsIgnoreCase(key) || field.aliases().contains(key)) {
        return field.name();
      }
    }
    throw new Misfit(record.getName() + " has no field '" + key + "'");
  }

  private void writeUnion(
      JsonNode value, Schema union, String path, JsonLeaves.Spelling spelling, Encoder out)
      throws IOException {
    BadRecordException firstFailure = null;
    for (Reading reading : readings(value, union, spelling)) {
      try {
        byte[] encoded = encode(reading.value, reading.branch, path, reading.spelling);
        out.writeIndex(union.getIndexNamed(reading.branch.getFullName()));
        out.writeFixed(encoded);
        return;
      } catch (BadRecordException e) {
        firstFailure = firstFailure == null ? e : firstFailure;
      }
    }
    throw firstFailure == null ? JsonLeaves.notA(value, union) : firstFailure;
  }

  /** The likeliest first: a tag, then types of the value's own kind, then the others. */
  private static List<Reading> readings(
      JsonNode value, Schema union, JsonLeaves.Spelling spelling) {
    List<Reading> readings = new ArrayList<>();
    List<Reading> converted = new ArrayList<>();
    for (Schema branch : union.getTypes()) {
      JsonNode tagged =
          value.has(branch.getFullName())
              ? value.get(branch.getFullName())
              : value.get(branch.getName());
      if (tagged != null && value.size() == 1) {
        readings.add(0, new Reading(tagged, branch, JsonLeaves.Spelling.AVRO));
      }
      if (JsonLeaves.couldBe(value, branch)
          || DebeziumSpelling.isVariableScaleDecimal(value, branch)) {
        (JsonLeaves.isNatural(value, branch) ? readings : converted)
            .add(new Reading(value, branch, spelling));
      }
    }
    readings.addAll(converted);
    return readings;
  }

  private static final class Reading {
    final JsonNode value;
    final Schema branch;
    final JsonLeaves.Spelling spelling;

    Reading(JsonNode value, Schema branch, JsonLeaves.Spelling spelling) {
      this.value = value;
      this.branch = branch;
      this.spelling = spelling;
    }
  }
}
