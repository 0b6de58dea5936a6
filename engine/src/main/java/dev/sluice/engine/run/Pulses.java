package dev.sluice.engine.run;

import dev.sluice.conf.SourceConf;
import dev.sluice.core.Batch;
import dev.sluice.core.MessageRange;
import dev.sluice.core.Pulse;
import dev.sluice.core.StateKeeper;
import dev.sluice.offsets.Commit;
import dev.sluice.offsets.CommitRecord;
import dev.sluice.offsets.JobOffsets;
import dev.sluice.offsets.Ledger;
import dev.sluice.offsets.Offsets;
import dev.sluice.offsets.Partition;
import dev.sluice.offsets.Snapshot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The batch loop's dealings with a job's state. For a job with none, it does nothing. */
final class Pulses {
  private static final Logger LOG = LoggerFactory.getLogger(Pulses.class);
  private static final int LOOK_BACK = 10_000;

  private final Optional<StateKeeper> keeper;
  private final List<SourceConf> sources;

  Pulses(Optional<StateKeeper> keeper, List<SourceConf> sources) {
    this.keeper = keeper;
    this.sources = sources;
  }

  boolean hasState() {
    return keeper.isPresent();
  }

  /**
   * The cut, with one record of each partition that has a watermark and lag but no part in it.
   * Otherwise a sparse partition would hold all windows open until the backlog got to its next
   * record.
   */
  Offsets widen(Offsets cut, Offsets from, Offsets end, Snapshot snapshot) {
    Offsets leftOut = end.past(from).only(partition -> hasState() && !cut.has(partition));
    Map<Partition, Long> firsts = new HashMap<>();
    for (SourceConf source : sources) {
      if (source.watermark().isPresent()) {
        leftOut
            .in(snapshot.topicOf(source.table()))
            .partitions()
            .forEach(partition -> firsts.put(partition, from.at(partition) + 1));
      }
    }
    return cut.with(Offsets.of(firsts));
  }

  /** What to record with the next cut: that of the unfinished batch, or else today's. */
  String next(Ledger ledger, Offsets cut, Snapshot snapshot) {
    String note = ledger.unfinishedNote();
    if (!keeper.isPresent()) {
      return note;
    }
    keeper.get().restore(ledger.state());
    Pulse pulse = note.isEmpty() ? Pulse.at(ledger.nextStamp()) : Pulse.parse(note);
    return completed(pulse, ledger.position().with(cut), snapshot).toString();
  }

  /** Whether a batch with this note and no records is worth running. */
  boolean isDue(String note) {
    return keeper.isPresent() && keeper.get().isDue(Pulse.parse(note));
  }

  /** The version to commit with the batch that has just run. */
  String written() {
    return keeper.map(StateKeeper::written).orElse("");
  }

  /** Adds the sources that the pulse lacks: all, or in a redo those that an edit has brought. */
  private Pulse completed(Pulse recorded, Offsets reached, Snapshot snapshot) {
    Offsets lagging = snapshot.end().past(reached);
    Pulse pulse = recorded;
    for (SourceConf source : sources) {
      if (recorded.partitions(source.table()) == 0) {
        Set<Partition> partitions =
            snapshot.end().in(snapshot.topicOf(source.table())).partitions();
        BitSet quiet = new BitSet();
        partitions.forEach(partition -> quiet.set(partition.number(), !lagging.has(partition)));
        pulse = pulse.with(source.table(), partitions.size(), quiet);
      }
    }
    return pulse;
  }

  /** Throws if the queries cannot go on from the stored state, before the job displaces anybody. */
  void check(JobOffsets offsets) {
    Optional<Commit> last = offsets.store().read().map(CommitRecord::commit);
    String version = last.map(Commit::state).orElse("");
    keeper.ifPresent(state -> state.restore(version));
    if (!hasState() && !version.isEmpty()) {
      LOG.warn("The job no longer has a query with state, so its state is dropped");
    } else if (hasState()
        && version.isEmpty()
        && last.filter(commit -> commit.reason() == Commit.Reason.BATCH).isPresent()) {
      LOG.warn("The job had no state so far: it starts with none, and knows no earlier record");
    }
  }

  /**
   * Shows the state the last records before a replay's start, or if those are deleted its first.
   */
  void beginReplay(Ledger ledger, Snapshot snapshot) {
    if (!keeper.isPresent()) {
      return;
    }
    Map<String, List<MessageRange>> ranges = new HashMap<>();
    Set<String> cutShort = new HashSet<>();
    Set<String> midway = new HashSet<>();
    Offsets start = ledger.position().only(snapshot.end()::has);
    for (SourceConf source : sources) {
      for (Partition partition : start.in(snapshot.topicOf(source.table())).partitions()) {
        long begin = snapshot.begin().at(partition);
        long from = Math.max(begin, start.at(partition) - LOOK_BACK);
        long until = start.at(partition);
        if (until > begin) {
          midway.add(source.table());
        } else if (begin > 0) {
          until = Math.min(begin + 1, snapshot.end().at(partition));
        }
        if (from > 0) {
          cutShort.add(source.table());
        }
        if (until > from) {
          ranges
              .computeIfAbsent(source.table(), table -> new ArrayList<>())
              .add(new KafkaRange(source.kafka(), partition, from, until, new long[0]));
        }
      }
    }
    Pulse pulse = completed(Pulse.at(ledger.nextStamp()), start, snapshot);
    keeper
        .get()
        .beginReplay(new Batch(0, ledger.nextStamp(), 0, ranges).with(pulse), midway, cutShort);
  }
}
