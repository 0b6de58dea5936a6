package dev.sluice.state.store;

import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The working copies that this JVM holds between batches. A task takes one out while it uses it.
 */
public final class WorkingCopies {
  /** By then the bucket has most likely moved to another executor. */
  private static final Duration UNUSED_FOR = Duration.ofHours(1);

  /** In the order in which they were put back. */
  private static final Map<String, Resting> RESTING = new LinkedHashMap<>();

  private WorkingCopies() {}

  static synchronized @Nullable WorkingCopy take(BucketPlace place) {
    Resting resting = RESTING.remove(place.toString());
    return resting == null ? null : resting.copy;
  }

  static synchronized void putBack(BucketPlace place, WorkingCopy copy) {
    WorkingCopy other = take(place);
    if (other != null) {
      other.close();
    }
    long now = System.nanoTime();
    drop((name, resting) -> now - resting.since > UNUSED_FOR.toNanos());
    RESTING.put(place.toString(), new Resting(copy, now));
  }

  /** Frees the copies of the state in this directory. */
  public static synchronized void dropAll(StateFiles files) {
    drop((name, resting) -> name.startsWith(files + "/"));
  }

  private static void drop(BiPredicate<String, Resting> unwanted) {
    Iterator<Map.Entry<String, Resting>> entries = RESTING.entrySet().iterator();
    while (entries.hasNext()) {
      Map.Entry<String, Resting> entry = entries.next();
      if (unwanted.test(entry.getKey(), entry.getValue())) {
        entry.getValue().copy.close();
        entries.remove();
      }
    }
  }

  private static final class Resting {
    final WorkingCopy copy;
    final long since;

    Resting(WorkingCopy copy, long since) {
      this.copy = copy;
      this.since = since;
    }
  }
}
