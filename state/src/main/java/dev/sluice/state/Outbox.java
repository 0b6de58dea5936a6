package dev.sluice.state;

import dev.sluice.core.BadRecordException;
import dev.sluice.core.BadRecords;
import dev.sluice.core.Counter;
import dev.sluice.core.HiddenColumns;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import dev.sluice.state.store.Keys;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Tuple2;

/** Runs a sender over one task's rows, and packs its messages by bucket. */
public final class Outbox {
  private static final int PARCEL_BYTES = 128 << 10;

  private final KeyedInput input;
  private final Frame frame;
  private final HiddenColumns hidden;
  private final BadRecords late;
  private final ByteWriter[] buckets;
  private final int[] counts;
  private final ByteWriter key = new ByteWriter();
  private final Deque<Tuple2<Integer, Parcel>> full = new ArrayDeque<>();
  private int parcels;

  Outbox(KeyedInput input, Frame frame, int bucketCount) {
    this.input = input;
    this.frame = frame;
    this.hidden = input.shape.hidden();
    this.late = input.late.open(frame.attempt());
    this.buckets = Stream.generate(ByteWriter::new).limit(bucketCount).toArray(ByteWriter[]::new);
    this.counts = new int[bucketCount];
  }

  public Frame frame() {
    return frame;
  }

  /** Starts a key. There is one writer, so the key before is lost. */
  public ByteWriter newKey() {
    return key.clear().writeByte(Keys.ENTRY);
  }

  public void send(Bytes to, ByteWriter body) {
    int bucket = to.bucket(buckets.length);
    to.writeAsField(buckets[bucket])
        .writeCount(body.size() + 1L)
        .write(body.array(), 0, body.size());
    counts[bucket]++;
    if (buckets[bucket].size() >= PARCEL_BYTES) {
      pack(bucket);
    }
  }

  /** What has closed for this row: by its own partition's watermark, or by the operator's. */
  public long watermark(InternalRow row) {
    return input.watermarked
        ? Math.max(hidden.watermark(row), frame.closedUpTo())
        : frame.closedUpTo();
  }

  /** Counts and keeps the row's record. */
  public void late(InternalRow row, long time) {
    if (frame.isReplay()) {
      frame.attempt().counters().add(Counter.LATE, 1);
    } else {
      late.reject(
          hidden.origin(row),
          hidden.offset(row),
          null,
          String.format(
              "Late: its time is %s, and the watermark was at %s.",
              Watermarks.describe(time), Watermarks.describe(watermark(row))));
    }
  }

  Iterator<Tuple2<Integer, Parcel>> parcels(Iterator<InternalRow> rows, KeyedLogic.Sender sender) {
    BadRecords bad = input.onError.open(frame.attempt());
    return new Steps<Tuple2<Integer, Parcel>>(full) {
      @Override
      boolean step() {
        while (full.isEmpty() && rows.hasNext()) {
          send(rows.next(), sender, bad);
        }
        if (!full.isEmpty()) {
          return true;
        }
        sender.finish();
        IntStream.range(0, buckets.length).forEach(Outbox.this::pack);
        bad.flush();
        late.flush();
        return false;
      }
    };
  }

  private void send(InternalRow row, KeyedLogic.Sender sender, BadRecords bad) {
    try {
      input.shape.requireWholeEvent(row);
      sender.send(row);
    } catch (BadRecordException e) {
      bad.reject(hidden.origin(row), hidden.offset(row), null, e.reason());
    }
  }

  private void pack(int bucket) {
    if (buckets[bucket].size() > 0) {
      Parcel parcel =
          new Parcel(
              TaskContext.getPartitionId(), parcels++, counts[bucket], buckets[bucket].toArray());
      full.add(new Tuple2<>(bucket, parcel));
      buckets[bucket].clear();
      counts[bucket] = 0;
    }
  }
}
