package dev.sluice.bench.peers;

import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Structured Streaming's Kafka connector, tuned alike for every workload. */
final class SparkKafka {
  private SparkKafka() {}

  static Dataset<Row> read(SparkSession spark, String brokers, String topic, long batchRecords) {
    return spark
        .readStream()
        .format("kafka")
        .option("kafka.bootstrap.servers", brokers)
        .option("kafka.max.poll.records", 5000)
        .option("subscribe", topic)
        .option("startingOffsets", "earliest")
        .option("maxOffsetsPerTrigger", batchRecords)
        .load();
  }

  static Map<String, String> writeOptions(String brokers, String topic) {
    return Map.of(
        "kafka.bootstrap.servers",
        brokers,
        "kafka.linger.ms",
        "20",
        "kafka.batch.size",
        "262144",
        "topic",
        topic);
  }
}
