package dev.sluice.engine.run;

import dev.sluice.conf.Job;
import dev.sluice.conf.SluiceException;
import dev.sluice.core.Batch;
import dev.sluice.core.BatchProcessor;
import dev.sluice.core.Counter;
import dev.sluice.core.MessageRange;
import dev.sluice.core.Pulse;
import dev.sluice.core.StateKeeper;
import dev.sluice.engine.hive.StagedTable;
import dev.sluice.offsets.Attempt;
import dev.sluice.offsets.Commit;
import dev.sluice.offsets.Ledger;
import dev.sluice.offsets.Offsets;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A backfill's batches. Each takes the same share of every table, and its number and stamps from
 * the job's ledger. Only the last commits state, so a backfill that fails can simply be run again.
 */
final class BackfillLoop {
  private static final Logger LOG = LoggerFactory.getLogger(BackfillLoop.class);

  private final Job job;
  private final BatchProcessor plan;
  private final Ledger ledger;
  private final Map<String, StagedTable> tables;
  private final Cluster cluster;
  private final BatchSizer sizer;
  private final long total;

  private long done;
  private String state = "";

  BackfillLoop(
      Job job,
      BatchProcessor plan,
      Ledger ledger,
      Map<String, StagedTable> tables,
      Cluster cluster) {
    this.job = job;
    this.plan = plan;
    this.ledger = ledger;
    this.tables = tables;
    this.cluster = cluster;
    this.sizer = new BatchSizer(job.batch().maxRecords(), cores());
    this.total = tables.values().stream().mapToLong(StagedTable::rows).sum();
  }

  /** Returns the number of rows, once all are written and the stream may take over. */
  long run(Ending ending) {
    Retries retries = new Retries(job, ending);
    while (done < total && !ending.hasBegun()) {
      long until = done + Math.min(total - done, sizer.limit());
      long time = ledger.nextStamp();
      ledger.mark(Commit.Reason.BACKFILLING, "");
      retries.run(() -> process(until, time));
    }
    if (!ending.hasBegun()) {
      ledger.mark(Commit.Reason.BACKFILL, state);
      retries.run(ledger::save);
    } else if (!ending.failure().isPresent()) {
      throw new SluiceException("The backfill was stopped before its end. Run it again in full.");
    }
    if (ending.failure().isPresent()) {
      throw FailureMessages.explained(ending.failure().get());
    }
    return total;
  }

  private void process(long until, long time) {
    long began = System.nanoTime();
    Attempt attempt = ledger.reserve(Offsets.NONE, plan.stampsFor(until - done), "");
    Map<String, List<MessageRange>> ranges = new HashMap<>();
    tables.forEach(
        (name, table) -> ranges.put(name, table.ranges(share(table, done), share(table, until))));
    // No source is quiet, so one with no table holds open what its records may yet belong to.
    Pulse pulse = Pulse.at(time);
    for (String source : plan.sources()) {
      pulse = pulse.with(source, 1, new BitSet());
    }
    plan.state().ifPresent(keeper -> keeper.restore(state));
    Map<Counter, Long> counts =
        plan.process(
            new Batch(attempt.batch(), attempt.firstStamp(), attempt.stamps(), ranges).with(pulse),
            ledger::checkOwner);
    state = plan.state().map(StateKeeper::written).orElse("");
    Duration took = Duration.ofNanos(System.nanoTime() - began);
    sizer.observe(
        until - done, counts.getOrDefault(Counter.BYTES, 0L), took, cores(), cluster.heapPerCore());
    done = until;
    LOG.info("{}", Progress.line(attempt.batch(), counts, took, total - done));
  }

  /** How many of this table's rows go with so many of all. */
  private long share(StagedTable table, long ofAll) {
    return ofAll == total ? table.rows() : (long) (table.rows() / (double) total * ofAll);
  }

  private int cores() {
    return cluster.coresFor(Integer.MAX_VALUE);
  }
}
