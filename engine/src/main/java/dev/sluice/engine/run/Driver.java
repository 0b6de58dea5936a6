package dev.sluice.engine.run;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.Position;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BatchProcessor;
import dev.sluice.core.StateKeeper;
import dev.sluice.engine.access.AccessCheck;
import dev.sluice.engine.plan.PlannedJob;
import dev.sluice.offsets.JobOffsets;
import dev.sluice.offsets.Ledger;
import dev.sluice.offsets.Offsets;
import dev.sluice.offsets.Partition;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A run from start to end: claim the offsets, catch up, follow the ticks, let go. */
final class Driver implements Runnable, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Driver.class);
  private static final Duration CHECK_EVERY = Duration.ofSeconds(1);

  private final RunContext run;
  private final JobOffsets offsets;
  private final Scope scope;
  private final BatchProcessor processor;
  private final List<SourceConf> sources;
  private final List<Position> skips;
  private final Ticks ticks;
  private @Nullable BatchLoop loop;

  Driver(
      RunContext run,
      JobOffsets offsets,
      Scope scope,
      BatchProcessor processor,
      List<SourceConf> sources,
      List<Position> skips) {
    this.run = run;
    this.offsets = offsets;
    this.scope = scope;
    this.processor = processor;
    this.sources = sources;
    this.skips = skips;
    this.ticks = new Ticks(run);
  }

  @Override
  public void run() {
    try {
      run.retries.run(this::prepare);
      if (loop != null) {
        drive(loop);
      }
    } catch (Throwable failure) {
      run.ending.fail(failure);
    }
    run.ending.begin();
    release();
  }

  private void prepare() {
    if (processor instanceof PlannedJob) {
      AccessCheck.require(run.job, (PlannedJob) processor, scope.purpose());
    }
    List<Offsets> skipped = skips.stream().map(offsets::locate).collect(toList());
    Pulses pulses = new Pulses(processor.state(), sources);
    Ledger ledger = scope.ledger(offsets, run.faults.clock(), pulses);
    skipped.forEach(records -> announceSkip(records, ledger.position()));
    Batches batches = new Batches(sources, skipped);
    loop =
        new BatchLoop(
            run, processor, ledger, batches, pulses, scope.bound(offsets, ledger.position()));
    run.metrics.publish(processor.metrics(), ledger.position(), loop.snapshot().end());
  }

  private static void announceSkip(Offsets records, Offsets position) {
    for (Partition partition : records.only(position::has).partitions()) {
      long offset = records.at(partition);
      LOG.warn(
          offset < position.at(partition)
              ? "--skip {}={} has no effect: the job is past that record"
              : "Passing over the record at {}={}, as --skip asks",
          partition,
          offset);
    }
  }

  /** A run that has an end needs no ticks, and the first batch of any run waits for none. */
  private void drive(BatchLoop batches) throws InterruptedException {
    if (scope.isBounded()) {
      batches.catchUp();
      return;
    }
    ticks.start(batches);
    batches.catchUp();
    while (!run.ending.await(CHECK_EVERY)) {
      ticks.check();
      batches.renewLease();
    }
  }

  /** Waits for the batch under way, which holds the loop. */
  private void release() {
    try {
      if (loop != null) {
        loop.release();
      }
    } catch (RuntimeException e) {
      LOG.debug("Cannot mark the job as stopped; its lease will expire", e);
    }
  }

  /** Closes the topics first: in an outage, Spark's scheduler is waiting on one of them. */
  @Override
  public void close() {
    try {
      run.metrics.close();
      offsets.logs().close();
      ticks.close();
      offsets.close();
      processor.state().ifPresent(StateKeeper::close);
    } catch (RuntimeException e) {
      LOG.debug("Cannot close what abandoned work is still using", e);
    }
  }
}
