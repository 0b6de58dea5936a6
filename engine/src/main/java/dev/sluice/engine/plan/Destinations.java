package dev.sluice.engine.plan;

import dev.sluice.clients.HBaseRows;
import dev.sluice.conf.Job;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.core.SinkFormat;
import dev.sluice.engine.hive.LiveWarehouse;
import dev.sluice.engine.hive.Warehouse;
import dev.sluice.sinks.errors.DeadLetters;
import dev.sluice.sinks.kafka.KafkaOutput;
import org.apache.spark.sql.SparkSession;

/** What a plan looks up in and writes to: real servers, or the memory that {@code try} uses. */
public interface Destinations {
  HBaseRows hbase();

  default Warehouse warehouse(SparkSession spark) {
    return new LiveWarehouse(spark);
  }

  /** {@code name} tells this sink from the job's others, in every run. */
  KafkaOutput kafka(KafkaSinkConf sink, String name);

  /** Picks a Kafka sink's format: the one that it declares, or the same columns as JSON. */
  SinkFormat values(KafkaSinkConf sink, SinkFormat declared, SinkFormat json);

  DeadLetters deadLetters(DeadLetterPlace place);

  /** {@code dest} is the {@code Console} sink's label. */
  void print(String dest, String row);

  /** How many of a batch's rows a {@code Console} sink that asks for this many prints. */
  int printLimit(int asked);

  static Destinations live(Job job) {
    return new LiveDestinations(job);
  }
}
