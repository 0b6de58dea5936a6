package dev.sluice.sandbox.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sluice.sandbox.HBaseClient;
import dev.sluice.sandbox.KafkaClient;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Loads files into topics and tables, and prints what they hold. */
final class Contents {
  private static final String ROW_KEY = "rowkey";
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Contents() {}

  /** Sends each line as a record, all to the first partition so that they stay in order. */
  static int send(KafkaClient kafka, String topic, Path file)
      throws IOException, ExecutionException, InterruptedException {
    requireTopic(kafka, topic);
    var sends =
        lines(file).stream()
            .filter(line -> !line.isBlank())
            .map(line -> new ProducerRecord<byte[], byte[]>(topic, 0, null, line.getBytes(UTF_8)))
            .map(kafka.producer()::send)
            .toList();
    for (var send : sends) {
      send.get();
    }
    return sends.size();
  }

  /** Writes each JSON line as a row of text cells, once all lines have proved sound. */
  static int put(HBaseClient hbase, String table, Path file) throws IOException {
    requireTable(hbase, table);
    Map<String, Map<String, byte[]>> rows = new LinkedHashMap<>();
    List<String> lines = lines(file);
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isBlank()) {
        JsonNode row = parseRow(lines.get(i), file + ":" + (i + 1));
        rows.computeIfAbsent(row.get(ROW_KEY).asText(), key -> new HashMap<>()).putAll(cells(row));
      }
    }
    rows.values().removeIf(Map::isEmpty);
    rows.forEach((key, cells) -> hbase.put(table, key, cells));
    return rows.size();
  }

  static void printTable(HBaseClient hbase, String table, PrintWriter out) {
    requireTable(hbase, table);
    hbase.textRows(table).forEach((key, cells) -> out.println(key + "  " + spell(cells)));
  }

  static void printTopic(KafkaClient kafka, String topic, PrintWriter out) {
    requireTopic(kafka, topic);
    kafka.forEachRecord(topic, r -> out.println(text(r.key()) + "  " + text(r.value())));
  }

  private static JsonNode parseRow(String line, String place) {
    try {
      JsonNode row = JSON.readTree(line);
      if (!row.hasNonNull(ROW_KEY)) {
        throw new IllegalArgumentException(place + ": the row has no \"rowkey\"");
      }
      return row;
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(place + ": " + e.getOriginalMessage(), e);
    }
  }

  private static Map<String, byte[]> cells(JsonNode row) {
    Map<String, byte[]> cells = new HashMap<>();
    for (Map.Entry<String, JsonNode> field : row.properties()) {
      String name = field.getKey();
      JsonNode value = field.getValue();
      if (!name.equals(ROW_KEY) && !value.isNull()) {
        String text = value.isTextual() ? value.asText() : value.toString();
        cells.put(name.contains(":") ? name : "f:" + name, text.getBytes(UTF_8));
      }
    }
    return cells;
  }

  private static List<String> lines(Path file) throws IOException {
    try {
      return Files.readString(file).replaceFirst("^\uFEFF", "").lines().toList();
    } catch (IOException e) {
      throw new IOException("Cannot read " + file + " as UTF-8 text: " + e, e);
    }
  }

  private static void requireTopic(KafkaClient kafka, String topic) {
    if (!kafka.hasTopic(topic)) {
      throw missing("topic", topic);
    }
  }

  private static void requireTable(HBaseClient hbase, String table) {
    if (!hbase.hasTable(table)) {
      throw missing("table", table);
    }
  }

  private static IllegalArgumentException missing(String kind, String name) {
    return new IllegalArgumentException(
        "There is no %1$s %2$s. Create it with: sluice sandbox up --%1$s %2$s"
            .formatted(kind, name));
  }

  private static String spell(Map<String, String> cells) {
    return cells.entrySet().stream().map(Object::toString).collect(joining("  "));
  }

  private static String text(byte @Nullable [] bytes) {
    return bytes == null ? "(null)" : new String(bytes, UTF_8);
  }
}
