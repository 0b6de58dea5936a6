package dev.sluice.offsets;

import dev.sluice.conf.SourceConf;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The topics that a job reads. */
public final class SourceLogs implements AutoCloseable {
  private final Map<String, TopicLog> byTable = new LinkedHashMap<>();

  public SourceLogs(List<SourceConf> sources) {
    Map<List<Object>, TopicLog> distinct = new HashMap<>();
    try {
      for (SourceConf source : sources) {
        byTable.put(
            source.table(),
            distinct.computeIfAbsent(
                Arrays.asList(source.topic(), source.kafka()),
                key -> new TopicLog(source.topic(), source.kafka())));
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Each source's topic under its table name, in the job's order. */
  public Map<String, TopicLog> byTable() {
    return Collections.unmodifiableMap(byTable);
  }

  /** Asks the brokers what the topics hold now. */
  public Snapshot look() {
    return look(Duration.ZERO);
  }

  /** Makes do with answers that are at most {@code maxAge} old. */
  public Snapshot look(Duration maxAge) {
    Snapshot snapshot = new Snapshot();
    byTable.forEach((table, log) -> snapshot.add(table, log, log.look(maxAge)));
    // An old and a new answer about a topic that was created again would pass for two topics.
    return snapshot.hasTwins() && !maxAge.isZero() ? look() : snapshot;
  }

  @Override
  public void close() {
    byTable.values().forEach(TopicLog::close);
  }
}
