package dev.sluice.state.store;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One attempt's reads and writes of one bucket. They become a delta file. For one task. */
public final class Bucket implements AutoCloseable {
  private final BucketPlace place;
  private final long batch;
  private final Chain chain = new Chain();
  private final WorkingCopy copy;
  private @Nullable ChangeFile delta;
  private boolean released;

  private Bucket(BucketPlace place, long batch, WorkingCopy copy) {
    this.place = place;
    this.batch = batch;
    this.copy = copy;
  }

  /** Goes on from {@code before}, and reads its files only if this executor has no copy of it. */
  public static Bucket open(BucketPlace place, long batch, Chain before) {
    WorkingCopy copy = WorkingCopies.take(place);
    Bucket bucket = null;
    try {
      if (copy == null || !copy.reach(before.content)) {
        if (copy != null) {
          copy.close();
        }
        copy = new WorkingCopy(place.buckets);
        copy.load(place.files, before);
      }
      List<Chain.Link> files = Compaction.apply(place, batch, before.files, copy.table());
      bucket = new Bucket(place, batch, copy);
      bucket.chain.content = before.content;
      bucket.chain.files = files;
      return bucket;
    } catch (IOException e) {
      throw place.files.failure(e);
    } finally {
      if (bucket == null && copy != null) {
        copy.close();
      }
    }
  }

  public byte @Nullable [] get(Bytes key) {
    return copy.get(key);
  }

  /** A null value deletes. Neither array may change afterwards. */
  public void put(Bytes key, byte @Nullable [] value) {
    copy.put(key, value);
    if (copy.isOverfull()) {
      try {
        writeChanges();
        copy.mergeChanges();
      } catch (IOException e) {
        throw place.files.failure(e);
      }
    }
  }

  /** The timers as they stand before any change, of which those up to this time are due. */
  public Timers timers(long watermark) {
    return new Timers(this, batch, watermark, copy.table().timers(Timers.limit(watermark)));
  }

  /** Makes the changes durable, and returns the bucket's next version. */
  public Chain finish(Timers timers) {
    chain.due = timers.finish();
    try {
      if (copy.hasChanges()) {
        writeChanges();
      }
      if (delta != null) {
        Chain.Link link = delta.finish(0);
        chain.files.add(link);
        chain.content = link.name;
        copy.seal(link.name);
      }
    } catch (IOException e) {
      throw place.files.failure(e);
    }
    released = true;
    WorkingCopies.putBack(place, copy);
    return chain;
  }

  private void writeChanges() throws IOException {
    if (delta == null) {
      delta = new ChangeFile(place.files, batch);
    }
    copy.forEachChange(delta::put);
  }

  /** Abandons the changes, unless they are finished. */
  @Override
  public void close() {
    if (!released) {
      released = true;
      copy.close();
      IOUtils.closeStream(delta);
    }
  }
}
