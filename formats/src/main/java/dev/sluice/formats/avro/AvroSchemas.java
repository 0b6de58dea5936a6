package dev.sluice.formats.avro;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.conf.SettingException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaParseException;
import org.jspecify.annotations.Nullable;

/** Parses schemas as they are found in the field, where defaults are often invalid. */
final class AvroSchemas {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  /** Formats carry schemas as text, and every task asks for them again. */
  private static final Cache<String, Schema> PARSED =
      Caffeine.newBuilder().maximumSize(1000).build();

  private AvroSchemas() {}

  /** Parses the text of the setting {@code key}, and blames that setting for a mistake. */
  static Schema ofSetting(String key, String text) {
    try {
      return parse(text);
    } catch (AvroRuntimeException e) {
      throw new SettingException(key, "Cannot read the Avro schema: " + e.getMessage());
    }
  }

  static Schema parse(String text) {
    return Objects.requireNonNull(PARSED.get(text, key -> parse(Collections.singletonList(text))));
  }

  /** Parses the last text, which may use the types that the earlier ones name. */
  static Schema parse(List<String> texts) {
    Schema.Parser parser = new Schema.Parser().setValidateDefaults(false).setValidate(false);
    Schema schema = Schema.create(Schema.Type.NULL);
    for (String text : texts) {
      try {
        schema = parser.parse(withoutUnparsableDefaults(text));
      } catch (JsonProcessingException e) {
        String line = e.getLocation() == null ? "" : " on line " + e.getLocation().getLineNr();
        throw new SchemaParseException("it is not JSON" + line + ": " + e.getOriginalMessage());
      } catch (IllegalArgumentException | NullPointerException e) {
        // Avro's parser reports some mistakes, such as a negative size, in these ways.
        throw new SchemaParseException(e);
      }
    }
    Shape.nested(schema); // Refuses a schema that is past the limits.
    return schema;
  }

  /** Even with validation off, Avro fails on a float whose default is text such as "null". */
  private static String withoutUnparsableDefaults(String text) throws JsonProcessingException {
    JsonNode tree = JSON.readTree(text.startsWith("\uFEFF") ? text.substring(1) : text);
    for (JsonNode field : tree.findParents("default")) {
      if (field.path("type").asText().matches("float|double")
          && field.get("default").isTextual()
          && !field.get("default").asText().matches("NaN|-?Infinity|-?\\d+(\\.\\d+)?")) {
        ((ObjectNode) field).remove("default");
      }
    }
    return tree.toString();
  }

  /** The types other than null that a value of the schema may have. */
  static List<Schema> valueBranches(Schema schema) {
    List<Schema> branches = new ArrayList<>(branches(schema));
    branches.removeIf(branch -> branch.getType() == Schema.Type.NULL);
    return branches;
  }

  static List<Schema> branches(Schema schema) {
    return schema.isUnion() ? schema.getTypes() : Collections.singletonList(schema);
  }

  /** The one type beside null, or the schema itself if it has none or several. */
  static Schema withoutNull(Schema schema) {
    List<Schema> branches = valueBranches(schema);
    return branches.size() == 1 ? branches.get(0) : schema;
  }

  /** The field with this name, in any letter case. */
  static Schema.@Nullable Field field(Schema record, String name) {
    Schema.Field exact = record.getField(name);
    return exact != null
        ? exact
        : record.getFields().stream()
            .filter(field -> field.name().equalsIgnoreCase(name))
            .findFirst()
            .orElse(null);
  }

  /** The record, optional or not, that a field holds; null if there is none. */
  static @Nullable Schema recordIn(Schema record, String name) {
    Schema.Field field = record.getField(name);
    Schema inner = field == null ? null : withoutNull(field.schema());
    return inner != null && inner.getType() == Schema.Type.RECORD ? inner : null;
  }

  /** A short name for messages. */
  static String describe(Schema schema) {
    if (schema.isUnion()) {
      List<String> names = new ArrayList<>();
      schema.getTypes().forEach(branch -> names.add(describe(branch)));
      return String.join(" or ", names);
    }
    String logical = schema.getProp("logicalType");
    return logical == null ? schema.getName() : logical;
  }

  static String child(String path, String name) {
    return path.isEmpty() ? name : path + "." + name;
  }
}
