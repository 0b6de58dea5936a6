package dev.sluice.core;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.EnumMap;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.util.LongAccumulator;

/** One attempt's counts: tasks add to them, and the driver reads them. */
public final class Counters implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Map<Counter, LongAccumulator> counts = new EnumMap<>(Counter.class);

  public Counters(SparkContext spark) {
    for (Counter counter : Counter.values()) {
      counts.put(counter, spark.longAccumulator());
    }
  }

  public void add(Counter counter, long amount) {
    requireNonNull(counts.get(counter)).add(amount);
  }

  public Map<Counter, Long> totals() {
    Map<Counter, Long> totals = new EnumMap<>(Counter.class);
    counts.forEach((counter, count) -> totals.put(counter, count.value()));
    return totals;
  }
}
