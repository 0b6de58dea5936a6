package dev.sluice.joins.hive;

import dev.sluice.core.catalyst.Seqs;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/** Rows as pages of {@link Entry}, which Spark keeps and moves at almost no cost per row. */
final class Pages {
  /** A row's place has its task's number above this many bits. */
  static final int ROW_BITS = 40;

  private static final int PAGE_BYTES = 256 << 10;

  private Pages() {}

  /** The expressions are bound to the rows. Each entry's link is its row's place. */
  static JavaRDD<byte[]> pack(
      JavaRDD<InternalRow> rows, List<Expression> key, List<Expression> value) {
    return rows.mapPartitions(task -> new Packer(task, projection(key), projection(value)));
  }

  /** Moves all entries with one key to one of so many partitions. */
  static JavaRDD<byte[]> shard(JavaRDD<byte[]> pages, int shards) {
    return pages
        .flatMapToPair(page -> split(page, shards))
        .partitionBy(new HashPartitioner(shards))
        .values();
  }

  /** For a task. */
  static UnsafeProjection projection(List<Expression> columns) {
    UnsafeProjection projection = UnsafeProjection.create(Seqs.<Expression>of(columns));
    projection.initialize(TaskContext.getPartitionId());
    return projection;
  }

  static List<Expression> columns(StructType schema, int from, int until) {
    return IntStream.range(from, until)
        .mapToObj(i -> new BoundReference(i, schema.apply(i).dataType(), true))
        .collect(Collectors.toList());
  }

  private static Iterator<Tuple2<Integer, byte[]>> split(byte[] page, int shards) {
    Map<Integer, ByteArrayOutputStream> parts = new HashMap<>();
    Entry entry = new Entry(0);
    for (int position = 0; position < page.length; position += entry.size()) {
      // By the hash's high bits, since an index goes by the low ones.
      long hash = Integer.toUnsignedLong(entry.moveTo(page, position).key().hashCode());
      parts
          .computeIfAbsent((int) ((hash * shards) >>> 32), shard -> new ByteArrayOutputStream())
          .write(page, position, entry.size());
    }
    List<Tuple2<Integer, byte[]>> pairs = new ArrayList<>();
    parts.forEach((shard, part) -> pairs.add(new Tuple2<>(shard, part.toByteArray())));
    return pairs.iterator();
  }

  private static final class Packer implements Iterator<byte[]> {
    private final Iterator<InternalRow> rows;
    private final UnsafeProjection toKey;
    private final UnsafeProjection toValue;
    private byte[] page = new byte[0];
    private long place = (long) TaskContext.getPartitionId() << ROW_BITS;

    Packer(Iterator<InternalRow> rows, UnsafeProjection toKey, UnsafeProjection toValue) {
      this.rows = rows;
      this.toKey = toKey;
      this.toValue = toValue;
    }

    @Override
    public boolean hasNext() {
      return rows.hasNext();
    }

    @Override
    public byte[] next() {
      int size = 0;
      while (size < PAGE_BYTES && rows.hasNext()) {
        InternalRow row = rows.next();
        UnsafeRow key = toKey.apply(row);
        UnsafeRow value = toValue.apply(row);
        int end = size + Entry.sizeOf(key, value);
        if (end > page.length) {
          page = Arrays.copyOf(page, Math.max(end, 2 * page.length));
        }
        Entry.write(page, size, place++, key, value);
        size = end;
      }
      return Arrays.copyOf(page, size);
    }
  }
}
