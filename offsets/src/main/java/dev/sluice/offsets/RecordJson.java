package dev.sluice.offsets;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.conf.SluiceException;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * The stored form of commits and records. Readers pass over fields that they do not know; a field
 * that must not be passed over, such as a state version, comes with a higher format version.
 */
public final class RecordJson {
  static final String VERSION_FIELD = "sluice";

  private static final int WITHOUT_STATE = 1;
  private static final int VERSION = 2;
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private RecordJson() {}

  public static ObjectNode toJson(Commit commit) {
    ObjectNode json = MAPPER.createObjectNode();
    json.put(VERSION_FIELD, WITHOUT_STATE);
    json.put("batch", commit.batch());
    json.put("time", commit.time().toString());
    json.put("reason", commit.reason().name().toLowerCase(Locale.ROOT));
    putOffsets(json, "offsets", commit.offsets());
    putState(json, "state", commit.state());
    return json;
  }

  public static ObjectNode toJson(CommitRecord record) {
    ObjectNode json = toJson(record.commit());
    putOffsets(json, "attempt", record.attempt());
    putState(json, "note", record.note());
    json.put("lastStamp", record.lastStamp());
    json.put("owner", record.lease().owner());
    json.put("sequence", record.lease().sequence());
    json.put("written", record.lease().time().toString());
    json.put("running", record.lease().running());
    return json;
  }

  /** {@code origin} names where the bytes came from, for the message when they are no record. */
  public static CommitRecord record(byte[] bytes, String origin) {
    return parse(bytes, origin, RecordJson::record);
  }

  static Commit commit(byte[] bytes, String origin) {
    return parse(bytes, origin, RecordJson::commit);
  }

  static <T> T parse(byte[] bytes, String origin, Function<JsonNode, T> reader) {
    try {
      JsonNode json = MAPPER.readTree(bytes);
      long version = number(json, VERSION_FIELD);
      if (version > VERSION) {
        throw new SluiceException(
            String.format(
                "Cannot read %s: it has format version %s, and this Sluice reads up to %s. Use the"
                    + " newer Sluice that wrote it.",
                origin, version, VERSION));
      }
      return reader.apply(json);
    } catch (IOException | IllegalArgumentException | DateTimeParseException e) {
      String problem =
          e instanceof JsonProcessingException
              ? ((JsonProcessingException) e).getOriginalMessage()
              : e.getMessage();
      throw new SluiceException(
          "Cannot read " + origin + ": it is not a record of Sluice offsets (" + problem + ")", e);
    }
  }

  static CommitRecord record(JsonNode json) {
    Lease lease =
        new Lease(
            text(json, "owner"),
            number(json, "sequence"),
            Instant.parse(text(json, "written")),
            json.path("running").asBoolean());
    return new CommitRecord(
        commit(json),
        offsets(json.path("attempt")),
        number(json, "lastStamp"),
        lease,
        json.path("note").asText());
  }

  static Commit commit(JsonNode json) {
    return new Commit(
        number(json, "batch"),
        Instant.parse(text(json, "time")),
        Commit.Reason.valueOf(text(json, "reason").toUpperCase(Locale.ROOT)),
        offsets(json.path("offsets")),
        json.path("state").asText());
  }

  private static void putState(ObjectNode json, String field, String value) {
    if (!value.isEmpty()) {
      json.put(VERSION_FIELD, VERSION).put(field, value);
    }
  }

  private static void putOffsets(ObjectNode json, String field, Offsets offsets) {
    if (offsets.isEmpty()) {
      return;
    }
    ArrayNode topics = json.putArray(field);
    for (Topic topic : offsets.topics()) {
      ObjectNode partitions =
          topics
              .addObject()
              .put("topic", topic.name())
              .put("cluster", topic.cluster())
              .put("topicId", topic.id())
              .putObject("partitions");
      for (Partition partition : offsets.in(topic).partitions()) {
        partitions.put(String.valueOf(partition.number()), offsets.at(partition));
      }
    }
  }

  private static Offsets offsets(JsonNode topics) {
    Map<Partition, Long> offsets = new HashMap<>();
    for (JsonNode json : topics) {
      Topic topic = new Topic(text(json, "cluster"), text(json, "topic"), text(json, "topicId"));
      JsonNode partitions = json.required("partitions");
      partitions
          .fieldNames()
          .forEachRemaining(name ->
              offsets.put(topic.partition(Integer.parseInt(name)), number(partitions, name)));
    }
    return Offsets.of(offsets);
  }

  private static long number(JsonNode json, String field) {
    JsonNode value = json.path(field);
    if (!value.isIntegralNumber() || !value.canConvertToLong() || value.asLong() < 0) {
      throw new IllegalArgumentException("'" + field + "' must be a whole number, 0 or more");
    }
    return value.asLong();
  }

  private static String text(JsonNode json, String field) {
    if (!json.path(field).isTextual()) {
      throw new IllegalArgumentException("'" + field + "' must be a string");
    }
    return json.path(field).asText();
  }
}
