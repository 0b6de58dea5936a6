package dev.sluice.engine.plan;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import scala.collection.Iterator;

/**
 * Removes a finished batch's shuffle files. Spark would keep them on every executor until the
 * driver happens to collect garbage, which a large, quiet driver may not do for half an hour.
 */
final class Shuffles {
  private final Set<RDD<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Leaves alone what a cached RDD is made from, since later batches may read that. */
  void removeBelow(RDD<?> rdd) {
    if (!seen.add(rdd) || !rdd.getStorageLevel().equals(StorageLevel.NONE())) {
      return;
    }
    for (Iterator<Dependency<?>> parents = rdd.dependencies().iterator(); parents.hasNext(); ) {
      Dependency<?> parent = parents.next();
      if (parent instanceof ShuffleDependency && rdd.context().cleaner().isDefined()) {
        int shuffle = ((ShuffleDependency<?, ?, ?>) parent).shuffleId();
        rdd.context().cleaner().get().doCleanupShuffle(shuffle, false);
      }
      removeBelow(parent.rdd());
    }
  }
}
