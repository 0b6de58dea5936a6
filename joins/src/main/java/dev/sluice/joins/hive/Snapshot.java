package dev.sluice.joins.hive;

import dev.sluice.conf.SluiceException;
import java.util.List;
import java.util.Locale;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** What one read of a Hive table gave. It never goes back to the table's files. */
abstract class Snapshot implements AutoCloseable {
  private static final String BROADCAST_LIMIT = "spark.sluice.hive.broadcastLimit";
  private static final int HEAP_SHARE = 10;

  /** Half of what Spark lets a driver collect by default. */
  private static final long MOST_BROADCAST_BYTES = 512 << 20;

  private final long bytes;

  Snapshot(long bytes) {
    this.bytes = bytes;
  }

  /** Reads the table once, and decides by what that gave: its files say little about its size. */
  static Snapshot of(HiveRead read) {
    StructType all = read.key();
    for (StructField field : read.values().fields()) {
      all = all.add(field);
    }
    int keys = read.key().size();
    JavaRDD<byte[]> pages =
        Pages.pack(read.rows(), Pages.columns(all, 0, keys), Pages.columns(all, keys, all.size()))
            .persist(StorageLevel.DISK_ONLY());
    try {
      long bytes = pages.aggregate(0L, (sum, page) -> sum + page.length, Long::sum);
      if (bytes > broadcastLimit(pages.context()) && read.hasVaryingKey()) {
        return new ShardedSnapshot(pages, bytes);
      }
      requireRoom(read, bytes);
      List<byte[]> collected = pages.collect();
      return new BroadcastSnapshot(pages.context(), new RowIndex(collected), bytes);
    } finally {
      pages.unpersist(false);
    }
  }

  private static void requireRoom(HiveRead read, long bytes) {
    long most = Math.min(Runtime.getRuntime().maxMemory() / 3, MOST_BROADCAST_BYTES);
    if (bytes > new SparkConf().getSizeAsBytes(BROADCAST_LIMIT, most) && bytes > most) {
      throw new SluiceException(
          String.format(
              Locale.ROOT,
              "Cannot keep %s: with no equality to shard them by, its %,d MB must fit every executor. Add an equality to the join, filter the table, or raise %s and the heaps.",
              read.describe(),
              bytes >> 20,
              BROADCAST_LIMIT));
    }
  }

  private static long broadcastLimit(SparkContext spark) {
    long driver = Runtime.getRuntime().maxMemory();
    long heap = spark.isLocal() ? driver : Math.min(driver, (long) spark.executorMemory() << 20);
    return new SparkConf()
        .getSizeAsBytes(BROADCAST_LIMIT, Math.min(heap / HEAP_SHARE, MOST_BROADCAST_BYTES));
  }

  final boolean isEmpty() {
    return bytes == 0;
  }

  final String size() {
    return String.format(Locale.ROOT, "%,.1f MB", bytes / 1e6);
  }

  /** Whether no part of it has gone with an executor. */
  abstract boolean isIntact();

  /** See {@link Matches}. Rows come out in the task and the order in which they went in. */
  abstract JavaRDD<InternalRow> join(JavaRDD<InternalRow> stream, Probe probe);

  abstract JavaRDD<InternalRow> values(int columns);

  @Override
  public abstract void close();
}
