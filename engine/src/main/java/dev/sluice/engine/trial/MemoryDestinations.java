package dev.sluice.engine.trial;

import dev.sluice.conf.Format;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.core.RowEncoder;
import dev.sluice.core.SinkFormat;
import dev.sluice.engine.hive.Warehouse;
import dev.sluice.engine.plan.DeadLetterPlace;
import dev.sluice.engine.plan.Destinations;
import dev.sluice.sinks.errors.DeadLetterTopic;
import dev.sluice.sinks.errors.DeadLetters;
import dev.sluice.sinks.kafka.KafkaOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** Stands in for every server and directory that a job writes to. */
final class MemoryDestinations implements Destinations, AutoCloseable {
  private final MemoryHBase hbase = new MemoryHBase();
  private final Map<KafkaSinkConf, MemoryKafka> topics = new LinkedHashMap<>();
  private final MemoryKafka deadLetters = new MemoryKafka();
  private final Map<String, List<String>> printed = new LinkedHashMap<>();
  private final Warehouse warehouse;

  MemoryDestinations(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  @Override
  public Warehouse warehouse(SparkSession spark) {
    return warehouse;
  }

  @Override
  public MemoryHBase hbase() {
    return hbase;
  }

  @Override
  public KafkaOutput kafka(KafkaSinkConf sink, String name) {
    return topics.computeIfAbsent(sink, unused -> new MemoryKafka());
  }

  /**
   * Avro is shown as JSON. It is still encoded, for its bad records, unless that needs a registry.
   */
  @Override
  public SinkFormat values(KafkaSinkConf sink, SinkFormat declared, SinkFormat json) {
    if (sink.format() != Format.AVRO) {
      return declared;
    }
    SinkFormat checked = sink.registry().isPresent() ? json : declared;
    return () -> {
      RowEncoder check = checked.encoder();
      RowEncoder show = json.encoder();
      return (row, operation, absent, timestamp) ->
          check.encode(row, operation, absent, timestamp) == null
              ? null
              : show.encode(row, operation, absent, timestamp);
    };
  }

  @Override
  public DeadLetters deadLetters(DeadLetterPlace place) {
    return new DeadLetterTopic(deadLetters, place.name());
  }

  @Override
  public void print(String dest, String row) {
    printed.computeIfAbsent(dest, unused -> new ArrayList<>()).add(row);
  }

  @Override
  public int printLimit(int asked) {
    return Integer.MAX_VALUE;
  }

  Map<KafkaSinkConf, MemoryKafka> topics() {
    return topics;
  }

  MemoryKafka deadLetterRecords() {
    return deadLetters;
  }

  Map<String, List<String>> printed() {
    return printed;
  }

  @Override
  public void close() {
    hbase.close();
    deadLetters.close();
    topics.values().forEach(Shared::close);
  }
}
