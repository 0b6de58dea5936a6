package dev.sluice.bench.peers;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.from_json;

import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.StructType;

/** One SQL query over events and their replies in Structured Streaming, from Kafka to Kafka. */
public final class StatefulStreamingJob {
  private StatefulStreamingJob() {}

  /** Takes the brokers, the topic of events, the topic to write, the columns and the SQL. */
  public static void main(String[] args) throws StreamingQueryException, TimeoutException {
    SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors())
            // Otherwise the watermark's filter is pushed down, and each message parsed twice.
            .config("spark.sql.optimizer.enableJsonExpressionOptimization", false)
            .config("spark.sql.streaming.sessionWindow.merge.sessions.in.local.partition", true)
            .getOrCreate();
    // The limits keep the two topics level in time.
    declare(spark, args, args[1], 1_000_000).createOrReplaceTempView("events");
    declare(spark, args, args[1] + "-replies", 250_000).createOrReplaceTempView("replies");
    spark
        .sql(args[4])
        .selectExpr("to_json(struct(*)) value")
        .writeStream()
        .format("kafka")
        .options(SparkKafka.writeOptions(args[0], args[2]))
        .option("checkpointLocation", "checkpoint")
        .trigger(Trigger.AvailableNow())
        .start()
        .awaitTermination();
    spark.stop();
    System.exit(0);
  }

  private static Dataset<Row> declare(SparkSession spark, String[] args, String topic, int limit) {
    return SparkKafka.read(spark, args[0], topic, limit)
        .select(from_json(col("value").cast("string"), StructType.fromDDL(args[3])).as("event"))
        .select("event.*")
        .withColumn("ts", expr("timestamp_millis(millis)"))
        .withWatermark("ts", "5 seconds");
  }
}
