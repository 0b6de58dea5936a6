package dev.sluice.bench.peers;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.from_json;

import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.StructType;

/** Structured Streaming's stream-static join with a cached Hive table, from Kafka to Kafka. */
public final class StaticJoinJob {
  /** The two ways in which its users tune it. */
  public enum Tuning {
    /** No shuffle, but Spark builds and broadcasts the hash table for each batch. */
    BROADCAST,
    /** The table is cached as a merge join needs it, so only the stream is shuffled and sorted. */
    SORTED
  }

  private StaticJoinJob() {}

  /** Takes the brokers, the topics to read and write, the batch size and the tuning. */
  public static void main(String[] args) throws StreamingQueryException, TimeoutException {
    SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors())
            .config("spark.sql.autoBroadcastJoinThreshold", -1)
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.inMemoryColumnarStorage.compressed", false)
            .enableHiveSupport()
            .getOrCreate();
    Dataset<Row> table = spark.table("shop.products").where("edition = 2").drop("edition");
    Dataset<Row> products =
        Tuning.valueOf(args[4]) == Tuning.BROADCAST
            ? table.cache().hint("broadcast")
            : table.repartition(col("id")).sortWithinPartitions("id").cache();
    products.count();
    SparkKafka.read(spark, args[0], args[1], Long.parseLong(args[3]))
        .select(
            from_json(
                    col("value").cast("string"),
                    StructType.fromDDL("id bigint, product bigint, quantity int"))
                .as("s"))
        .join(products.as("p"), col("p.id").equalTo(col("s.product")), "left")
        .selectExpr("to_json(struct(s.id, name, category, s.quantity * price amount)) value")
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
}
