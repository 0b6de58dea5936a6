package dev.sluice.sinks.errors;

import dev.sluice.core.Message;
import java.util.LinkedHashMap;
import java.util.Map;

/** A record that could not be decoded or written, with its position and the reason. */
public final class BadRecord {
  final String topic;
  final int partition;
  final Message message;
  final String step;
  final String reason;

  BadRecord(String topic, int partition, Message message, String step, String reason) {
    this.topic = topic;
    this.partition = partition;
    this.message = message;
    this.step = step;
    this.reason = reason;
  }

  /** What every kind of dead letter says beside the record itself. */
  Map<String, Object> facts() {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("version", 1);
    facts.put("topic", topic);
    facts.put("partition", partition);
    facts.put("offset", message.offset());
    facts.put("timestamp", message.timestamp());
    facts.put("step", step);
    facts.put("reason", reason);
    return facts;
  }
}
