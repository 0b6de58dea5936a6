package dev.sluice.sinks.hbase;

import dev.sluice.clients.HBaseRows;
import dev.sluice.core.Attempt;
import dev.sluice.core.BadRecords;
import dev.sluice.sinks.RowWriter;
import dev.sluice.sinks.TimeColumn;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** Opens an {@code HBaseWrite} sink's writer in each task. */
public final class HBaseWriters implements RowWriter.Factory {
  private static final long serialVersionUID = 1L;

  /** The share of the heap that an executor's folds may fill before they write early. */
  private static final String FOLD_FRACTION = "spark.sluice.foldFraction";

  private static final double DEFAULT_FOLD_FRACTION = 0.25;

  private final HBaseLayout layout;
  private final HBaseRows hbase;
  private final @Nullable TimeColumn time;

  public HBaseWriters(HBaseLayout layout, HBaseRows hbase) {
    this.layout = layout;
    this.hbase = hbase;
    this.time =
        layout
            .conf()
            .timestamp()
            .map(name -> new TimeColumn(layout.shape().columns(), name))
            .orElse(
                layout.isOrderedByTime() ? TimeColumn.ofRecords(layout.shape().columns()) : null);
  }

  @Override
  public RowWriter open(Attempt attempt, BadRecords bad) {
    return time != null
        ? new VersionedWriter(layout, hbase, bad, time)
        : new FoldingWriter(
            layout, hbase, bad, new Stamps(attempt.batch(), TaskContext.get()), foldBytes());
  }

  private static long foldBytes() {
    SparkConf spark = SparkEnv.get().conf();
    Runtime jvm = Runtime.getRuntime();
    int tasks = spark.getInt("spark.executor.cores", jvm.availableProcessors());
    return (long) (jvm.maxMemory() * spark.getDouble(FOLD_FRACTION, DEFAULT_FOLD_FRACTION) / tasks);
  }
}
