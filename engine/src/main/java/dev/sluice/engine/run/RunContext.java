package dev.sluice.engine.run;

import dev.sluice.conf.Job;
import dev.sluice.offsets.SourceLogs;
import java.time.Duration;

/** What the threads of one run share. */
final class RunContext {
  final Job job;
  final SourceLogs logs;
  final Cluster cluster;
  final Ending ending;
  final Retries retries;
  final Progress progress;
  final JobMetrics metrics;
  final Faults faults = new Faults();

  private volatile boolean inBatch;
  private volatile Duration lastBatch = Duration.ZERO;
  private long batchBegan;

  RunContext(Job job, SourceLogs logs, Cluster cluster, Ending ending, Progress progress) {
    this.job = job;
    this.logs = logs;
    this.cluster = cluster;
    this.ending = ending;
    this.retries = new Retries(job, ending);
    this.progress = progress;
    this.metrics = new JobMetrics(job.name(), cluster.context(), logs, retries);
  }

  void batchBegan() {
    batchBegan = System.nanoTime();
    inBatch = true;
  }

  void batchEnded() {
    lastBatch = Duration.ofNanos(System.nanoTime() - batchBegan);
    inBatch = false;
  }

  /** Whether sinks are running, or their batch is being committed. */
  boolean inBatch() {
    return inBatch;
  }

  /** How long the last batch took. */
  Duration lastBatch() {
    return lastBatch;
  }
}
