package dev.sluice.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.bench.orders.Json;
import dev.sluice.sandbox.KafkaClient;
import java.util.Arrays;
import java.util.Random;

/** A topic in which each key comes once and then random ones again, for a running aggregate. */
final class ManyKeys {

  private static final String PREFIX = "user-";

  private final EventTopics topics;
  private final int[] counts;
  private final int[] totals;

  ManyKeys(KafkaClient kafka, String topic, int keys, int updates) {
    topics = new EventTopics(kafka, topic, 2, 1).create();
    counts = new int[keys];
    totals = new int[keys];
    Random random = new Random(keys);
    for (int i = 0; i < keys + updates; i++) {
      int key = i < keys ? i : random.nextInt(keys);
      Event event = new Event(i, PREFIX + key, random.nextInt(100), 0);
      counts[key]++;
      totals[key] += event.value();
      topics.send(topic, i % 2, event, i);
    }
    kafka.producer().flush();
  }

  String topic() {
    return topics.topic();
  }

  /** Throws unless each key's last row in this topic is the model's. */
  void check(String output) {
    int[] lastCounts = new int[counts.length];
    int[] lastTotals = new int[counts.length];
    topics
        .kafka()
        .forEachRecord(
            output,
            record -> {
              JsonNode row = Json.row(record.value());
              int key = Integer.parseInt(row.path("k").asText().substring(PREFIX.length()));
              lastCounts[key] = row.path("n").asInt();
              lastTotals[key] = row.path("total").asInt();
            });
    if (!Arrays.equals(lastCounts, counts) || !Arrays.equals(lastTotals, totals)) {
      throw new IllegalStateException(output + " does not end with each key's count and sum");
    }
  }
}
