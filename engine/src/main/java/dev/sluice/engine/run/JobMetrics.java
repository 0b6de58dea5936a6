package dev.sluice.engine.run;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.Timer;
import dev.sluice.core.Counter;
import dev.sluice.core.MetricNames;
import dev.sluice.offsets.Offsets;
import dev.sluice.offsets.SourceLogs;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.metrics.MetricsSystem;
import org.apache.spark.metrics.source.Source;

/** A run's figures, as a source of the driver's metrics system. Only committed batches count. */
final class JobMetrics implements Source, AutoCloseable {
  private static final Map<Counter, String> COUNTERS = new EnumMap<>(Counter.class);

  static {
    COUNTERS.put(Counter.RECORDS, "recordsIn");
    COUNTERS.put(Counter.BYTES, "bytesIn");
    COUNTERS.put(Counter.WRITTEN, "recordsOut");
    COUNTERS.put(Counter.PASSED_OVER, "passedOver");
    COUNTERS.put(Counter.SKIPPED, "badSkipped");
    COUNTERS.put(Counter.DEAD_LETTERS, "badDeadLettered");
    COUNTERS.put(Counter.LATE, "late");
    COUNTERS.put(Counter.LOOKUPS, "lookups");
    COUNTERS.put(Counter.LOOKUP_GETS, "lookupGets");
    COUNTERS.put(Counter.LOOKUP_ABSENT, "lookupGetsNotFound");
    COUNTERS.put(Counter.LOOKUP_MICROS, "lookupMicros");
  }

  private final MetricRegistry registry = new MetricRegistry();
  private final Timer batches = registry.timer("batch");

  /** Finding the log ends, and cutting a batch. */
  final Timer cuts = registry.timer("step.cut");

  /** A write to the offset store that records an attempt, commits a batch, or both. */
  final Timer commits = registry.timer("step.commit");

  private final String job;
  private final MetricsSystem system;
  private final Lag lag;
  private volatile long committedAt = System.nanoTime();
  private volatile double lookupHitRate;

  JobMetrics(String job, SparkContext spark, SourceLogs logs, Retries retries) {
    this.job = job;
    this.system = spark.env().metricsSystem();
    this.lag = new Lag(logs);
    COUNTERS.values().forEach(registry::counter);
    gauge("lagRecords", lag::records);
    gauge("lagSeconds", lag::seconds);
    gauge(
        "lastCommitAgeSeconds",
        () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - committedAt) / 1000.0);
    gauge("lookupHitRate", () -> lookupHitRate);
    gauge("inOutage", () -> retries.inOutage() ? 1 : 0);
  }

  /** Hands Spark these metrics and the plan's. Spark 2.4 would not see one that came later. */
  void publish(Map<String, Metric> ofPlan, Offsets position, Offsets ends) {
    ofPlan.forEach(registry::register);
    lag.start(position, ends);
    system.registerSource(this);
  }

  void committed(Map<Counter, Long> counts, Duration took, Offsets position, Offsets ends) {
    committedAt = System.nanoTime();
    batches.update(took.toNanos(), TimeUnit.NANOSECONDS);
    COUNTERS.forEach(
        (counter, name) -> registry.counter(name).inc(counts.getOrDefault(counter, 0L)));
    long lookups = counts.getOrDefault(Counter.LOOKUPS, 0L);
    if (lookups > 0) {
      lookupHitRate = 1 - (double) counts.getOrDefault(Counter.LOOKUP_GETS, 0L) / lookups;
    }
    lag.moved(position, ends);
  }

  private void gauge(String name, Gauge<Number> value) {
    registry.register(name, value);
  }

  @Override
  public String sourceName() {
    return "sluice." + MetricNames.part(job);
  }

  @Override
  public MetricRegistry metricRegistry() {
    return registry;
  }

  @Override
  public void close() {
    lag.close();
  }
}
