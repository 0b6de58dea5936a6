package dev.sluice.core;

import com.codahale.metrics.Metric;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A planned job, as the batch loop sees it. */
public interface BatchProcessor {
  /** The table names of the sources that some sink reads. The others are left alone. */
  Set<String> sources();

  /** Whether a batch that did not succeed may be redone as several smaller ones. */
  default boolean allowsNewCut() {
    return false;
  }

  /** How many cell timestamps an attempt at a batch of this many records needs. */
  int stampsFor(long records);

  /**
   * Runs every sink on the batch, and returns only when all output is durable. {@code afterSink} is
   * called on the driver as each sink ends; it throws to abandon the attempt.
   */
  Map<Counter, Long> process(Batch batch, Runnable afterSink);

  /** Its own metrics, by name. There are never more later. */
  default Map<String, Metric> metrics() {
    return Collections.emptyMap();
  }

  /** Empty for a job that keeps no state. */
  default Optional<StateKeeper> state() {
    return Optional.empty();
  }
}
