package dev.sluice.formats.cdc;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.formats.json.JsonColumn;
import dev.sluice.formats.json.Span;
import dev.sluice.formats.json.SpanParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The schemas that Kafka Connect embeds in every message. They are most of its bytes and seldom
 * change, so one seen lately is recognised by comparing bytes, and not parsed again.
 */
final class ConnectSchemas {
  private static final int REMEMBERED = 16;

  private final JsonTable json;
  private final UnaryOperator<JsonNode> rowSchema;
  private final List<Schema> recent = new ArrayList<>();

  private ConnectSchemas(JsonTable json, UnaryOperator<JsonNode> rowSchema) {
    this.json = json;
    this.rowSchema = rowSchema;
  }

  static ConnectSchemas ofKeys(JsonTable json) {
    return new ConnectSchemas(json, key -> key);
  }

  static ConnectSchemas ofEnvelopes(JsonTable json) {
    return new ConnectSchemas(
        json,
        envelope -> field(envelope, field(envelope, "after").isMissingNode() ? "before" : "after"));
  }

  /** Consumes the value of a {@code schema} member. Null if it is not a schema. */
  @Nullable Schema read(SpanParser parser) throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      parser.skipChildren();
      return null;
    }
    for (Schema schema : recent) {
      if (parser.skipIfSame(schema.text)) {
        return schema;
      }
    }
    Span span = new Span();
    parser.capture(span);
    byte[] text = span.copy();
    JsonNode tree = Trees.MAPPER.readTree(text);
    Schema schema =
        new Schema(text, tree.path("name").asText(), json.columns(rowSchema.apply(tree)));
    if (recent.size() == REMEMBERED) {
      recent.remove(REMEMBERED - 1);
    }
    recent.add(0, schema);
    return schema;
  }

  /** The schema of a struct's field, matched as its value is; a missing node if there is none. */
  static JsonNode field(JsonNode struct, String name) {
    JsonNode match = MissingNode.getInstance();
    for (JsonNode field : struct.path("fields")) {
      String own = field.path("field").asText();
      if (own.equals(name)) {
        return field;
      }
      if (own.equalsIgnoreCase(name)) {
        match = field;
      } else if (name.regionMatches(true, 0, own + '.', 0, own.length() + 1)) {
        match = field(field, name.substring(own.length() + 1));
      }
    }
    return match;
  }

  static final class Schema {
    private final byte[] text;
    final String name;
    final JsonColumn[] columns;

    private Schema(byte[] text, String name, JsonColumn[] columns) {
      this.text = text;
      this.name = name;
      this.columns = columns;
    }
  }

  /** Loaded by the first schema, since a mapper is slow to make. */
  private static final class Trees {
    static final ObjectMapper MAPPER = new ObjectMapper();
  }
}
