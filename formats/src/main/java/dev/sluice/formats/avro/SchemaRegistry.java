package dev.sluice.formats.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sluice.conf.RegistryConf;
import dev.sluice.conf.SettingException;
import dev.sluice.conf.SluiceException;
import dev.sluice.core.BadRecordException;
import java.io.UnsupportedEncodingException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaParseException;

/** A registry with Confluent's REST interface. Ids never change, so each is asked for once. */
final class SchemaRegistry {
  private static final Map<List<Object>, SchemaRegistry> SHARED = new ConcurrentHashMap<>();

  private final RegistryHttp http;
  private final Map<String, Schema> schemas = new ConcurrentHashMap<>();
  private final Map<List<String>, Integer> ids = new ConcurrentHashMap<>();

  private SchemaRegistry(RegistryConf conf) {
    http = new RegistryHttp(conf);
  }

  /** Shared per JVM and settings. */
  static SchemaRegistry of(RegistryConf conf) {
    List<Object> identity =
        Arrays.asList(
            conf.url(),
            conf.user(),
            conf.password(),
            conf.truststore().map(ByteBuffer::wrap),
            conf.keystore().map(ByteBuffer::wrap));
    return SHARED.computeIfAbsent(identity, key -> new SchemaRegistry(conf));
  }

  Schema schema(int id) {
    return written("/schemas/ids/", id);
  }

  Schema schema(UUID guid) {
    return written("/schemas/guids/", guid);
  }

  private Schema written(String collection, Object id) {
    return schemas.computeIfAbsent(
        collection + id,
        path -> {
          JsonNode found = http.call(path, null);
          if (found == null) {
            throw new BadRecordException("The schema registry has no schema with id " + id);
          }
          try {
            return parse(found);
          } catch (AvroRuntimeException e) {
            throw new BadRecordException(
                "Cannot read the registry's schema " + id + ": " + e.getMessage());
          }
        });
  }

  Schema latest(String subject) {
    JsonNode found = http.call(path(subject) + "/versions/latest", null);
    if (found == null) {
      throw new SettingException(
          "registry",
          "The schema registry has no subject '"
              + subject
              + "'. Set its subject, or give a schema.");
    }
    try {
      return parse(found);
    } catch (AvroRuntimeException e) {
      throw new SettingException(
          "registry", "Cannot read the schema of subject '" + subject + "': " + e.getMessage());
    }
  }

  /** Registers only a schema that the subject lacks, so the right to read is often enough. */
  int id(String subject, String schema) {
    return ids.computeIfAbsent(
        Arrays.asList(subject, schema),
        key -> {
          JsonNode request = JsonNodeFactory.instance.objectNode().put("schema", schema);
          JsonNode found = http.call(path(subject), request);
          if (found == null) {
            found = http.call(path(subject) + "/versions", request);
          }
          if (found == null || !found.path("id").isInt()) {
            throw new SluiceException("The schema registry gave no id for subject " + subject);
          }
          return found.get("id").intValue();
        });
  }

  private Schema parse(JsonNode entry) {
    List<String> texts = new ArrayList<>();
    addWithReferences(entry, new HashSet<>(), texts);
    return AvroSchemas.parse(texts);
  }

  private void addWithReferences(JsonNode entry, Set<String> seen, List<String> texts) {
    if (!entry.path("schema").isTextual()) {
      throw new SluiceException("The schema registry answered without a schema. Check its url.");
    }
    String type = entry.path("schemaType").asText("AVRO");
    if (!type.equals("AVRO")) {
      throw new SchemaParseException("it is " + type + ", not Avro");
    }
    for (JsonNode reference : entry.path("references")) {
      String path =
          path(reference.path("subject").asText())
              + "/versions/"
              + reference.path("version").asInt();
      if (seen.add(reference.path("name").asText())) {
        // A version that was deleted still serves the schemas that refer to it.
        JsonNode referenced = http.call(path + "?deleted=true", null);
        if (referenced == null) {
          throw new SluiceException("The schema registry lacks " + path + ", which a schema uses");
        }
        addWithReferences(referenced, seen, texts);
      }
    }
    texts.add(entry.get("schema").textValue());
  }

  @SuppressWarnings("JdkObsolete") // Java 8 has no overload for a Charset.
  private static String path(String subject) {
    try {
      return "/subjects/" + URLEncoder.encode(subject, "UTF-8").replace("+", "%20");
    } catch (UnsupportedEncodingException e) {
      throw new AssertionError(e);
    }
  }
}
