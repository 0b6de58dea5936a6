package dev.sluice.bench;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;

/** Changes to a job file, by which the compatibility cases differ. */
final class JobEdits {
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS).build();

  private JobEdits() {}

  static void apply(Run run, Consumer<ObjectNode> edit) throws IOException {
    File file = run.directory().resolve("job.json").toFile();
    ObjectNode job = (ObjectNode) JSON.readTree(file);
    edit.accept(job);
    JSON.writerWithDefaultPrettyPrinter().writeValue(file, job);
  }

  static void set(ObjectNode job, String section, Map<String, String> values) {
    values.forEach(job.withObjectProperty(section)::put);
  }

  static void exactlyOnce(ObjectNode job) {
    job.findParents("dest").stream()
        .filter(sink -> sink.path("type").asText().equals("KafkaWrite"))
        .forEach(sink -> ((ObjectNode) sink).put("delivery", "exactly-once"));
  }

  /** In the table that {@link MainJob} makes for them. */
  static void offsetsInHBase(ObjectNode job) {
    set(job, "offsets", Map.of("store", "hbase", "table", job.path("name").asText() + "_offsets"));
  }
}
