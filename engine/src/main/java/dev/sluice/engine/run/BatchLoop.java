package dev.sluice.engine.run;

import com.codahale.metrics.Timer;
import dev.sluice.conf.BatchConf;
import dev.sluice.core.BatchProcessor;
import dev.sluice.core.Counter;
import dev.sluice.offsets.Attempt;
import dev.sluice.offsets.Cutter;
import dev.sluice.offsets.Ledger;
import dev.sluice.offsets.Offsets;
import dev.sluice.offsets.Snapshot;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs batches one after another, always from the job's own last commit: record the attempt, run
 * every sink, commit. One thread at a time is inside.
 */
final class BatchLoop {
  private static final Logger LOG = LoggerFactory.getLogger(BatchLoop.class);

  private final RunContext run;
  private final BatchConf conf;
  private final BatchProcessor processor;
  private final Ledger ledger;
  private final Batches batches;
  private final Pulses pulses;
  private final UnaryOperator<Offsets> bound;
  private final BatchSizer sizer;
  private Snapshot snapshot;

  /** Recorded along with the last commit, and not yet begun. */
  private @Nullable Attempt next;

  /** Reports the batch that is done, once its commit is in the store. */
  private @Nullable Runnable report;

  /** {@code bound} turns the log ends into the furthest offsets that this run may read. */
  BatchLoop(
      RunContext run,
      BatchProcessor processor,
      Ledger ledger,
      Batches batches,
      Pulses pulses,
      UnaryOperator<Offsets> bound) {
    this.run = run;
    this.conf = run.job.batch();
    this.processor = processor;
    this.ledger = ledger;
    this.batches = batches;
    this.pulses = pulses;
    this.bound = bound;
    this.snapshot = run.logs.look(conf.interval());
    this.sizer = new BatchSizer(conf.maxRecords(), cores());
  }

  /** Runs what there is to do, and goes on back to back until the goal is reached. */
  synchronized void advance(Function<Snapshot, Offsets> goal) {
    do {
      run.retries.run(() -> step(goal));
    } while (next != null && !run.ending.hasBegun());
  }

  /** Whether the job is at or past the goal already. */
  synchronized boolean hasReached(Function<Snapshot, Offsets> goal) {
    return ledger.position().distanceTo(goal.apply(snapshot)) == 0;
  }

  /** Reads all that the topics held when the loop was made. */
  synchronized void catchUp() {
    Offsets ends = bound.apply(snapshot.end());
    run.progress.starting(ledger.position().distanceTo(ends));
    advance(any -> ends);
    if (pulses.hasState()) {
      // With no lag left, idle partitions may let windows close.
      advance(any -> ends);
    }
  }

  synchronized Snapshot snapshot() {
    return snapshot;
  }

  synchronized Offsets position() {
    return ledger.position();
  }

  synchronized void renewLease() {
    run.retries.run(this::save);
  }

  synchronized void release() {
    ledger.release();
  }

  private void step(Function<Snapshot, Offsets> goal) {
    Attempt attempt = next != null ? next : reserve();
    next = null;
    if (attempt == null) {
      save();
      return;
    }
    run.batchBegan();
    try {
      process(attempt);
      commit(goal);
    } finally {
      run.batchEnded();
    }
  }

  private void process(Attempt attempt) {
    long began = System.nanoTime();
    run.cluster.describeWork(run.job.name() + ": batch " + attempt.batch());
    Map<Counter, Long> counts = new EnumMap<>(Counter.class);
    counts.putAll(processor.process(batches.of(attempt, snapshot), this::afterSink));
    counts.merge(Counter.SKIPPED, batches.skipped(attempt), Long::sum);
    run.faults.reach(Faults.Step.BEFORE_COMMIT);
    ledger.complete(pulses.written());

    long offsets = attempt.from().distanceTo(attempt.until());
    long bytes = counts.getOrDefault(Counter.BYTES, 0L);
    sizer.observe(offsets, bytes, since(began), cores(), run.cluster.heapPerCore());
    report =
        () -> {
          run.metrics.committed(counts, since(began), ledger.position(), snapshot.end());
          run.progress.committed(attempt.batch(), offsets, counts, since(began), lag());
        };
  }

  private void afterSink() {
    run.faults.reach(Faults.Step.AFTER_SINK);
    ledger.checkOwner();
  }

  /** In a backlog, a single write commits this batch and records the next. */
  private void commit(Function<Snapshot, Offsets> goal) {
    Attempt following = null;
    try {
      Offsets wanted = goal.apply(snapshot).atMost(snapshot.end());
      if (ledger.position().distanceTo(wanted) > 0 && !run.ending.hasBegun()) {
        following = reserve();
      }
    } finally {
      save();
    }
    next = following;
  }

  /** Records the next attempt. A cut that did not succeed is redone as it is, with new stamps. */
  private @Nullable Attempt reserve() {
    Timer.Context cutting = run.metrics.cuts.time();
    snapshot =
        ledger.align(run.logs.look(run.retries.inOutage() ? Duration.ZERO : conf.interval()));
    Offsets cut = ledger.unfinishedCut();
    // Lowering batch.maxRecords is the way past a batch that is too large for the heap.
    boolean tooLarge = ledger.position().distanceTo(cut) > conf.maxRecords().orElse(Long.MAX_VALUE);
    if (!ledger.isUnfinished() || (tooLarge && processor.allowsNewCut())) {
      Offsets end = bound.apply(snapshot.end());
      cut = Cutter.cut(snapshot, ledger.position(), end, sizer.limit());
      cut = pulses.widen(cut, ledger.position(), end, snapshot);
    } else if (tooLarge && pulses.hasState()) {
      LOG.info(
          "The unfinished batch is redone whole, whatever 'batch.maxRecords' says. If it is too large, stop the job and reset it to its last batch: see 'offsets history'");
    }
    String note = pulses.next(ledger, cut, snapshot);
    if (cut.isEmpty() && !ledger.isUnfinished() && !pulses.isDue(note)) {
      return null;
    }
    cutting.stop();
    Timer.Context writing = run.metrics.commits.time();
    Attempt attempt =
        ledger.reserve(cut, processor.stampsFor(ledger.position().distanceTo(cut)), note);
    writing.stop();
    reportCommit();
    return attempt;
  }

  private void save() {
    Timer.Context writing = run.metrics.commits.time();
    ledger.save();
    if (report != null) {
      writing.stop();
    }
    reportCommit();
  }

  private void reportCommit() {
    Runnable due = report;
    report = null;
    if (due != null) {
      run.faults.reach(Faults.Step.AFTER_COMMIT);
      due.run();
    }
  }

  private long lag() {
    return ledger.position().distanceTo(bound.apply(snapshot.end()));
  }

  private int cores() {
    int partitions = snapshot.end().partitions().size();
    return run.cluster.coresFor(
        pulses.hasState() ? Math.min(partitions, run.job.stateBuckets()) : partitions);
  }

  private static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }
}
