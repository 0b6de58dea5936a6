package dev.sluice.bench.peers;

import static org.apache.spark.sql.avro.functions.from_avro;
import static org.apache.spark.sql.functions.col;

import dev.sluice.bench.orders.AvroOrders;
import dev.sluice.bench.orders.Column;
import dev.sluice.bench.orders.Order;
import dev.sluice.bench.orders.Query;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;

/** The workloads as a Spark user writes them by hand, decoding only the columns needed. */
public final class StructuredStreamingJob {
  private static final List<Column> NEEDED =
      List.of(
          Column.ID,
          Column.CUSTOMER_ID,
          Column.STATUS,
          Column.QUANTITY,
          Column.AMOUNT,
          Column.UPDATED_AT);

  private StructuredStreamingJob() {}

  /**
   * Takes the brokers, the topic, ZooKeeper, the table or topic to write, the {@link Query}, and
   * the milliseconds between batches, or 0 to stop at the log ends.
   */
  public static void main(String[] args) throws StreamingQueryException, TimeoutException {
    Query query = Query.valueOf(args[4]);
    long interval = Long.parseLong(args[5]);
    SparkSession spark =
        SparkSession.builder().master("local[*]").config("spark.ui.enabled", false).getOrCreate();
    Map<String, String> pruned =
        Map.of("avroSchema", AvroOrders.afterImageSchema(NEEDED).toString());
    Dataset<Row> orders =
        SparkKafka.read(spark, args[0], args[1], 1_000_000)
            .select(from_avro(col("value"), AvroOrders.CHANGE.toString(), pruned).as("change"));
    OrderWriter writer = new OrderWriter(args[2], args[3], query);
    VoidFunction2<Dataset<Row>, Long> write =
        query == Query.RELAY
            ? (batch, number) -> relay(project(batch, query), args[0], args[3])
            : (batch, number) -> project(batch, query).foreachPartition(writer);
    orders
        .writeStream()
        .option("checkpointLocation", "checkpoint")
        .trigger(interval == 0 ? Trigger.AvailableNow() : Trigger.ProcessingTime(interval))
        .foreachBatch(write)
        .start()
        .awaitTermination();
    spark.stop();
    System.exit(0);
  }

  /** Applied to the batch, so that Spark cannot push the filter down and decode a second time. */
  private static Dataset<Row> project(Dataset<Row> changes, Query query) {
    Dataset<Row> orders = changes.select("change.after.*");
    return switch (query) {
      case FILTER -> orders.where(col("quantity").equalTo(Order.RARE_QUANTITY));
      case RELAY -> orders.where(col("quantity").gt(Query.LARGE_QUANTITY));
      default -> orders;
    };
  }

  private static void relay(Dataset<Row> orders, String brokers, String topic) {
    orders
        .selectExpr("to_json(struct(id, status, quantity, amount, updated_at)) value")
        .write()
        .format("kafka")
        .options(SparkKafka.writeOptions(brokers, topic))
        .save();
  }
}
