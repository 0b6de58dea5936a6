package dev.sluice.state.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * The keys to look at again when the watermark reaches some time. They are stored in blocks sorted
 * by time, so that a timer costs a few bytes and no look-up of its own. None is ever taken back.
 */
public final class Timers {
  public static final long NEVER = Long.MAX_VALUE;

  private static final int BLOCK_BYTES = 16 << 10;
  private static final int MOST_UNWRITTEN = 100_000;

  private final Bucket bucket;
  private final long batch;
  private final long watermark;
  private final Deque<Bytes> due = new ArrayDeque<>();
  private final List<Timer> unwritten = new ArrayList<>();
  private long earliest = NEVER;
  private int written;

  Timers(Bucket bucket, long batch, long watermark, List<Bytes> blocks) {
    this.bucket = bucket;
    this.batch = batch;
    this.watermark = watermark;
    for (Bytes block : blocks) {
      if (firstTime(block) <= watermark) {
        due.add(block);
      } else {
        earliest = firstTime(block);
      }
    }
  }

  /** Sorts after the keys of all blocks that are due, and before the others. */
  static Bytes limit(long watermark) {
    return Bytes.of(blockKey(watermark + 1).toArray());
  }

  /** The time must lie beyond the watermark. */
  public void set(long time, Bytes key) {
    unwritten.add(new Timer(time, key));
    if (unwritten.size() == MOST_UNWRITTEN) {
      write();
    }
  }

  /** Fires some of the timers that are due. False when there were none left. */
  public boolean fireSome(ObjLongConsumer<Bytes> listener) {
    Bytes block = due.poll();
    if (block == null) {
      return false;
    }
    ByteReader timers = new ByteReader(requireNonNull(bucket.get(block)));
    bucket.put(block, null);
    for (long time = firstTime(block); timers.hasMore(); ) {
      time += timers.readCount();
      Bytes key = Bytes.of(timers.readField().toArray());
      if (time <= watermark) {
        listener.accept(key, time);
      } else {
        set(time, key);
      }
    }
    return true;
  }

  /** Returns the time of the earliest timer that is left. */
  long finish() {
    write();
    return earliest;
  }

  private void write() {
    unwritten.sort(Comparator.comparingLong(timer -> timer.time));
    ByteWriter block = new ByteWriter();
    for (int next = 0; next < unwritten.size(); ) {
      long time = unwritten.get(next).time;
      earliest = Math.min(earliest, time);
      Bytes key = Bytes.of(blockKey(time).writeCount(batch).writeCount(written++).toArray());
      for (block.clear(); next < unwritten.size() && block.size() < BLOCK_BYTES; next++) {
        Timer timer = unwritten.get(next);
        timer.key.writeAsField(block.writeCount(timer.time - time));
        time = timer.time;
      }
      bucket.put(key, block.toArray());
    }
    unwritten.clear();
  }

  private static ByteWriter blockKey(long time) {
    return new ByteWriter().writeByte(Keys.TIMERS).writeSortable(time);
  }

  private static long firstTime(Bytes block) {
    ByteReader key = block.reader();
    key.skip(1);
    return key.readSortable();
  }

  private static final class Timer {
    final long time;
    final Bytes key;

    Timer(long time, Bytes key) {
      this.time = time;
      this.key = key;
    }
  }
}
