package dev.sluice.joins.hive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.RDDBlockId;
import scala.Tuple2;

/**
 * A table spread by key over the executors' memory and disks. A batch's rows travel to their shard
 * and back, so the plan around the join is the same whatever the table's size.
 */
final class ShardedSnapshot extends Snapshot {
  private static final long SHARD_BYTES = 32 << 20;

  private final JavaRDD<RowIndex> shards;

  ShardedSnapshot(JavaRDD<byte[]> pages, long bytes) {
    super(bytes);
    int count = (int) Math.max(pages.context().defaultParallelism(), 1 + bytes / SHARD_BYTES);
    shards = Pages.shard(pages, count).mapPartitions(ShardedSnapshot::index);
    // A lost shard must not be computed again, from files that may have been overwritten since.
    shards.rdd().localCheckpoint();
    shards.count();
  }

  private static Iterator<RowIndex> index(Iterator<byte[]> pages) {
    List<byte[]> all = new ArrayList<>();
    pages.forEachRemaining(all::add);
    return Collections.singleton(new RowIndex(all)).iterator();
  }

  @Override
  boolean isIntact() {
    return IntStream.range(0, shards.getNumPartitions())
        .mapToObj(shard -> new RDDBlockId(shards.id(), shard))
        .allMatch(SparkEnv.get().blockManager().master()::contains);
  }

  @Override
  JavaRDD<InternalRow> join(JavaRDD<InternalRow> stream, Probe probe) {
    if (stream.getNumPartitions() == 0) {
      return stream;
    }
    JavaRDD<byte[]> pages =
        Pages.pack(stream, probe.key, Pages.columns(probe.stream, 0, probe.stream.size()));
    JavaPairRDD<Long, byte[]> placed =
        JavaPairRDD.fromJavaRDD(
                shards.zipPartitions(
                    Pages.shard(pages, shards.getNumPartitions()),
                    (index, own) -> new Placed(own, probe, index.next())))
            .repartitionAndSortWithinPartitions(new ByTask(stream.getNumPartitions()));
    ((ShuffledRDD<?, ?, ?>) placed.rdd()).setSerializer(new KryoSerializer(new SparkConf(false)));
    int width = probe.joined().size();
    return placed.map(pair -> {
      UnsafeRow joined = new UnsafeRow(width);
      joined.pointTo(pair._2(), pair._2().length);
      return joined;
    });
  }

  @Override
  JavaRDD<InternalRow> values(int columns) {
    return shards.flatMap(index -> index.values(columns));
  }

  @Override
  public void close() {
    shards.unpersist(false);
  }

  @Override
  public String toString() {
    return size() + ", in " + shards.getNumPartitions() + " shards";
  }

  /** The joined rows, each under the place that its stream row had. */
  private static final class Placed implements Iterator<Tuple2<Long, byte[]>> {
    private final Entry streamRow;
    private final Matches matches;
    private final UnsafeProjection compact;

    Placed(Iterator<byte[]> pages, Probe probe, RowIndex index) {
      StructType joined = probe.joined();
      this.streamRow = new Entry(probe.stream.size());
      this.matches = new Matches(streamRow.values(pages), probe, index);
      this.compact = UnsafeProjection.create(joined);
    }

    @Override
    public boolean hasNext() {
      return matches.hasNext();
    }

    @Override
    public Tuple2<Long, byte[]> next() {
      byte[] row = compact.apply(matches.next()).copy().getBytes();
      return new Tuple2<>(streamRow.link(), row);
    }
  }

  private static final class ByTask extends Partitioner {
    private static final long serialVersionUID = 1L;

    private final int tasks;

    ByTask(int tasks) {
      this.tasks = tasks;
    }

    @Override
    public int numPartitions() {
      return tasks;
    }

    @Override
    public int getPartition(Object place) {
      return (int) ((Long) place >>> Pages.ROW_BITS);
    }
  }
}
