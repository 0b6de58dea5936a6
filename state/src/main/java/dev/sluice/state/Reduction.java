package dev.sluice.state;

import dev.sluice.state.store.Bucket;
import dev.sluice.state.store.ByteReader;
import dev.sluice.state.store.ByteWriter;
import dev.sluice.state.store.Bytes;
import dev.sluice.state.store.Chain;
import dev.sluice.state.store.Keys;
import dev.sluice.state.store.Timers;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's work on one bucket: first the keys that have messages, then those whose timers are
 * due. An entry starts with the time of its timer, which tells that timer from outdated ones.
 */
public final class Reduction {
  private static final long NO_TIMER = 0;

  private final Frame frame;
  private final long watermark;
  private final Bucket bucket;
  private final Timers timers;
  private final Results results;
  private final ByteWriter next = new ByteWriter();
  private final ByteWriter entry = new ByteWriter();
  private final Inbox inbox;
  private int keysDone;

  Reduction(Frame frame, long watermark, Bucket bucket, List<Parcel> parcels, Results results) {
    this.frame = frame;
    this.watermark = watermark;
    this.bucket = bucket;
    this.timers = bucket.timers(watermark);
    this.results = results;
    this.inbox = new Inbox(parcels);
  }

  public Frame frame() {
    return frame;
  }

  /** Everything up to this time closes in this batch. */
  public long watermark() {
    return watermark;
  }

  public Results results() {
    return results;
  }

  /** What follows the first byte of a key that {@link Outbox#newKey} began. */
  public static ByteReader keyFields(Bytes key) {
    ByteReader fields = key.reader();
    fields.skip(1);
    return fields;
  }

  /**
   * Adds to the count under a {@link Keys#MEMBER} key, which goes at zero or once it expires.
   *
   * @return the count before
   */
  public long countMember(Bytes member, long change, long expiry) {
    byte[] stored = bucket.get(member);
    long before = stored == null ? 0 : new ByteReader(stored).readNumber();
    if (expiry > watermark && change != 0) {
      bucket.put(
          member,
          before + change == 0 ? null : entry.clear().writeNumber(before + change).toArray());
      if (stored == null && expiry != Timers.NEVER) {
        timers.set(expiry, member);
      }
    }
    return before;
  }

  /** Does a little of the work. False when there was none left. */
  boolean step(KeyedLogic.Reducer reducer) {
    if (keysDone < inbox.keyCount()) {
      Bytes key = inbox.key(keysDone);
      reduce(reducer, key, bucket.get(key), inbox.messages(keysDone++));
      return true;
    }
    return timers.fireSome((key, time) -> fire(reducer, key, time));
  }

  Chain finish() {
    return bucket.finish(timers);
  }

  private void fire(KeyedLogic.Reducer reducer, Bytes key, long time) {
    if (Keys.is(Keys.MEMBER, key)) {
      bucket.put(key, null);
      return;
    }
    byte[] stored = bucket.get(key);
    if (stored != null && readTimer(new ByteReader(stored)) == time) {
      reduce(reducer, key, stored, Collections.emptyList());
    }
  }

  private void reduce(
      KeyedLogic.Reducer reducer, Bytes key, byte @Nullable [] stored, List<ByteReader> ofKey) {
    ByteReader value = stored == null ? null : new ByteReader(stored);
    long timer = value == null ? Timers.NEVER : readTimer(value);
    long due = reducer.reduce(key, value, ofKey, next.clear());
    if (next.size() == 0) {
      if (stored != null) {
        bucket.put(key, null);
      }
      return;
    }
    // A timer that comes too soon is left standing, and sets the next one when it fires.
    if (timer <= watermark || timer > due) {
      timer = due;
      if (due != Timers.NEVER) {
        timers.set(due, key);
      }
    }
    entry.clear().writeNumber(timer == Timers.NEVER ? NO_TIMER : 2 * timer + 1);
    byte[] changed = entry.write(next.array(), 0, next.size()).toArray();
    if (!Arrays.equals(changed, stored)) {
      bucket.put(key, changed);
    }
  }

  private static long readTimer(ByteReader entry) {
    long stored = entry.readNumber();
    return stored == NO_TIMER ? Timers.NEVER : stored >> 1;
  }
}
