package dev.sluice.joins.hive;

import java.util.Collections;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;

/** A table that every executor holds whole. */
final class BroadcastSnapshot extends Snapshot {
  private final JavaSparkContext spark;
  private final Broadcast<RowIndex> broadcast;

  BroadcastSnapshot(SparkContext context, RowIndex index, long bytes) {
    super(bytes);
    this.spark = JavaSparkContext.fromSparkContext(context);
    this.broadcast = spark.broadcast(index);
  }

  @Override
  boolean isIntact() {
    return true;
  }

  @Override
  JavaRDD<InternalRow> join(JavaRDD<InternalRow> stream, Probe probe) {
    Broadcast<RowIndex> index = broadcast;
    return stream.mapPartitions(rows -> new Matches(rows, probe, index.value()));
  }

  @Override
  JavaRDD<InternalRow> values(int columns) {
    Broadcast<RowIndex> index = broadcast;
    return spark
        .parallelize(Collections.singletonList(columns), 1)
        .flatMap(width -> index.value().values(width));
  }

  @Override
  public void close() {
    broadcast.destroy();
  }

  @Override
  public String toString() {
    return size() + ", broadcast";
  }
}
