package dev.sluice.engine.hive;

import dev.sluice.conf.SluiceException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Message;
import dev.sluice.core.MessageRange;
import dev.sluice.core.Operation;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.RowEncoder;
import dev.sluice.core.SinkFormat;
import dev.sluice.core.catalyst.Seqs;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.storage.BlockResult;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.reflect.ClassTag$;

/**
 * A Hive table's rows in their order on the executors' disks, as messages that can be read by
 * number. They count as partition 0, and their offsets run up to -1: before every record of the
 * topic, and the same as none. Sent to executors.
 */
public final class StagedTable implements Serializable, AutoCloseable {
  private static final long serialVersionUID = 1L;
  private static final int ROWS_PER_PART = 20_000;

  private final String name;
  private final transient JavaRDD<PlainMessage> parts;
  private final int rdd;

  /** The number of each part's first row, and last the number of rows. */
  private final long[] starts;

  private transient @Nullable List<PlainMessage> lastRead;
  private transient int lastPart;

  private StagedTable(String name, JavaRDD<PlainMessage> parts, List<Integer> sizes) {
    this.name = name;
    this.parts = parts;
    this.rdd = parts.id();
    this.starts = new long[sizes.size() + 1];
    for (int part = 0; part < sizes.size(); part++) {
      starts[part + 1] = starts[part] + sizes.get(part);
    }
  }

  static int partsFor(long rows) {
    return Math.toIntExact(1 + rows / ROWS_PER_PART);
  }

  /** The rows have {@code width} values, and then the message's time and key. */
  static StagedTable of(String name, JavaRDD<InternalRow> rows, SinkFormat json, int width) {
    JavaRDD<PlainMessage> parts =
        rows.mapPartitions(part -> encode(name, part, json.encoder(), width))
            .persist(
                rows.context().isLocal() ? StorageLevel.DISK_ONLY() : StorageLevel.DISK_ONLY_2());
    return new StagedTable(name, parts, parts.glom().map(List::size).collect());
  }

  private static Iterator<PlainMessage> encode(
      String name, Iterator<InternalRow> rows, RowEncoder json, int width) {
    List<PlainMessage> messages = new ArrayList<>();
    BitSet none = new BitSet();
    while (rows.hasNext()) {
      InternalRow row = rows.next();
      long millis = row.isNullAt(width) ? -1 : Math.floorDiv(row.getLong(width), 1000L);
      messages.add(
          new PlainMessage(
              0,
              millis,
              row.isNullAt(width + 1) ? null : row.getBinary(width + 1),
              asJson(name, row, json, none, millis),
              Collections.emptyList()));
    }
    return messages.iterator();
  }

  private static byte @Nullable [] asJson(
      String name, InternalRow row, RowEncoder json, BitSet absent, long millis) {
    try {
      return json.encode(row, Operation.EVENT, absent, millis);
    } catch (BadRecordException e) {
      throw new SluiceException(
          String.format(
              "Cannot read a row of the Hive table %s: %s. Mend it, or backfill from a view that does.",
              name, e.getMessage()));
    }
  }

  public long rows() {
    return starts[starts.length - 1];
  }

  /** The rows with these numbers, a task's worth in each range. */
  public List<MessageRange> ranges(long from, long until) {
    List<MessageRange> ranges = new ArrayList<>();
    for (long row = from; row < until; ) {
      long end = Math.min(until, starts[partOf(row) + 1]);
      ranges.add(new Range(row, end));
      row = end;
    }
    return ranges;
  }

  private int partOf(long row) {
    int found = Arrays.binarySearch(starts, row);
    int part = found >= 0 ? found : -found - 2;
    while (starts[part + 1] <= row) {
      part++;
    }
    return part;
  }

  private synchronized Message message(long row) {
    if (lastRead == null || row < starts[lastPart] || row >= starts[lastPart + 1]) {
      lastPart = partOf(row);
      lastRead = read(lastPart);
    }
    PlainMessage staged = lastRead.get((int) (row - starts[lastPart]));
    return new PlainMessage(
        row - rows(), staged.timestamp(), staged.key(), staged.value(), staged.headers());
  }

  /** A lost part is not computed again: the table may have changed, and with it every number. */
  private List<PlainMessage> read(int part) {
    Option<BlockResult> block =
        SparkEnv.get()
            .blockManager()
            .get(new RDDBlockId(rdd, part), ClassTag$.MODULE$.apply(Object.class));
    if (block.isEmpty()) {
      throw new SluiceException(
          "A part of "
              + name
              + " is lost with the executors that held it. Run the backfill again.");
    }
    List<PlainMessage> messages = new ArrayList<>();
    Seqs.list(block.get().data()).forEach(message -> messages.add((PlainMessage) message));
    return messages;
  }

  @Override
  public void close() {
    parts.unpersist(false);
  }

  private final class Range implements MessageRange {
    private static final long serialVersionUID = 1L;

    private final long from;
    private final long until;

    Range(long from, long until) {
      this.from = from;
      this.until = until;
    }

    @Override
    public int partition() {
      return 0;
    }

    @Override
    public long size() {
      return until - from;
    }

    @Override
    public long until() {
      return until - rows();
    }

    @Override
    public Optional<String> placeInFile(long offset) {
      return Optional.of("a row of the Hive table " + name + ", " + excerpt(fetch(offset)));
    }

    /** Any row of the table, since a batch has several ranges of the one partition. */
    @Override
    public Message fetch(long offset) {
      return message(offset + rows());
    }

    @Override
    public Reader open() {
      return new Reader() {
        private long row = from;

        @Override
        public @Nullable Message next() {
          return row < until ? message(row++) : null;
        }

        @Override
        public void close() {}
      };
    }
  }

  /** Its number would tell the user nothing. */
  private static String excerpt(Message row) {
    return StringUtils.abbreviate(
        new String(Objects.requireNonNull(row.value()), StandardCharsets.UTF_8), 200);
  }
}
