package dev.sluice.offsets;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.Job;
import dev.sluice.conf.OffsetsConf;
import dev.sluice.conf.Position;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One job's topics and offset store, and what can be done with the two. */
public final class JobOffsets implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JobOffsets.class);

  private final Job job;
  private final SourceLogs logs;
  private final OffsetStore store;
  private final Positions positions;

  /** {@code sources} are those that the job reads. Nothing is asked of any server yet. */
  public JobOffsets(Job job, List<SourceConf> sources) {
    this.job = job;
    this.logs = new SourceLogs(sources);
    try {
      this.store = openStore(job, logs);
    } catch (RuntimeException e) {
      logs.close();
      throw e;
    }
    this.positions = new Positions(logs, store);
  }

  private static OffsetStore openStore(Job job, SourceLogs logs) {
    OffsetsConf conf = job.offsets();
    GroupStore group = new GroupStore(job.groupId(), logs);
    if (conf.store() == OffsetsConf.Store.KAFKA) {
      return group;
    }
    return new MirroredStore(
        conf.store() == OffsetsConf.Store.HBASE
            ? new HBaseStore(job.hbase(), conf.table(), job.name(), conf.keep())
            : new FileStore(conf.path(), job.name(), conf.keep()),
        group);
  }

  public SourceLogs logs() {
    return logs;
  }

  public OffsetStore store() {
    return store;
  }

  /** Takes the job over from any other instance. */
  public Ledger claim(Clock clock) {
    logs.look();
    store.read().ifPresent(record -> HandOver.requireNoBackfill(job, record));
    return takeOver(clock);
  }

  /** Takes a stopped job, fixes where its stream will start, and keeps it from running. */
  public Ledger claimForBackfill(Clock clock) {
    logs.look();
    store.read().map(CommitRecord::lease).ifPresent(this::requireStopped);
    store.read().ifPresent(record -> HandOver.requireFreshStart(job, record));
    Ledger ledger = takeOver(clock);
    ledger.mark(Commit.Reason.BACKFILLING, "");
    ledger.save();
    return ledger;
  }

  private Ledger takeOver(Clock clock) {
    CommitRecord ifEmpty = CommitRecord.startingAt(Offsets.NONE, 0, clock.instant());
    Optional<CommitRecord> inGroup =
        store.read().isPresent() ? Optional.empty() : store.besideInGroup();
    if (inGroup.isPresent()) {
      requireStartFromGroup(inGroup.get());
      ifEmpty = inGroup.get().movedTo(Offsets.NONE, Commit.Reason.START, clock.instant());
    }
    Ledger ledger = new Ledger(store, logs, job.offsets().onDataLoss(), this::start, clock);
    ledger.claim(ifEmpty);
    return ledger;
  }

  private void requireStartFromGroup(CommitRecord inGroup) {
    if (job.offsets().start().kind() != Position.Kind.GROUP) {
      throw new SluiceException(
          String.format(
              "There are no offsets in %s, but consumer group '%s' has some (%s). To carry them"
                  + " over, run 'offsets reset JOB --to group:%s --execute'. To start elsewhere,"
                  + " reset to that position instead.",
              store, job.groupId(), inGroup.offsets(), job.groupId()));
    }
  }

  private Offsets start(Snapshot snapshot) {
    Offsets start = positions.resolve(job.offsets().start(), snapshot);
    long passedOver = snapshot.begin().distanceTo(start);
    if (passedOver > 0 && job.offsets().start().kind() == Position.Kind.LATEST) {
      LOG.warn(
          "A topic has no offsets in {}, so it starts at 'offsets.start', latest, after the records"
              + " that it holds. If the job has read it before, its offsets have expired or the"
              + " topic was created again: stop the job and reset it to a time.",
          store);
    }
    return start;
  }

  /** A ledger that starts at a past position and never touches the job's store. */
  public Ledger scratchLedger(Position from, Clock clock) {
    Snapshot snapshot = logs.look();
    Offsets start = positions.resolve(from, snapshot);
    if (from.kind() == Position.Kind.OFFSETS) {
      Offsets live = store.read().map(CommitRecord::offsets).orElse(Offsets.NONE);
      start = snapshot.end().with(snapshot.recognize(live).only(snapshot.end()::has)).with(start);
    }
    // Numbered from the clock, so that no replay repeats a batch number of an earlier one.
    CommitRecord first = CommitRecord.startingAt(start, clock.millis(), clock.instant());
    Ledger ledger =
        new Ledger(new MemoryStore(first), logs, job.offsets().onDataLoss(), Snapshot::end, clock);
    ledger.claim(first);
    return ledger;
  }

  /** The offsets of the partitions that a position speaks of, whether or not the logs hold them. */
  public Offsets locate(Position position) {
    return positions.locate(position, logs.look());
  }

  public List<PartitionLag> lag(Offsets stored) {
    Snapshot snapshot = logs.look();
    Offsets known = snapshot.recognize(stored);
    return snapshot.end().partitions().stream()
        .map(partition -> new PartitionLag(snapshot, partition, known))
        .collect(toList());
  }

  public Move planReset(Position to) {
    Snapshot snapshot = logs.look();
    Optional<CommitRecord> before = store.read();
    CommitRecord base = base(before);
    Offsets offsets =
        snapshot.move(snapshot.recognize(base.offsets()), positions.resolve(to, snapshot));
    Commit named =
        to.kind() == Position.Kind.BATCH
            ? store.history().stream()
                .filter(commit -> commit.batch() == to.batch())
                .findFirst()
                .orElse(null)
            : null;
    return new Move(
        snapshot,
        before.orElse(null),
        base.movedTo(offsets, Commit.Reason.RESET, Instant.now()),
        named);
  }

  /** {@code origin} names the exported file, for messages. */
  public Move planImport(CommitRecord exported, String origin) {
    Snapshot snapshot = logs.look();
    Offsets target = Positions.adopt(exported.offsets(), snapshot, origin);
    Positions.requireHeld(target, snapshot);
    Optional<CommitRecord> before = store.read();
    CommitRecord base = base(before);
    Offsets offsets = snapshot.move(snapshot.recognize(base.offsets()), target);
    // A job that only changes stores keeps its numbers and its unfinished batch.
    boolean carriesOn = !before.isPresent() && base.lastNumber() <= exported.lastNumber();
    CommitRecord furthest = base.lastNumber() > exported.lastNumber() ? base : exported;
    CommitRecord after =
        carriesOn
            ? exported.withOffsets(offsets)
            : furthest.movedTo(offsets, Commit.Reason.IMPORT, Instant.now());
    long lastStamp = Math.max(base.lastStamp(), exported.lastStamp());
    return new Move(
        snapshot, before.orElse(null), after.withStampsUpTo(lastStamp), exported.commit());
  }

  public StateChoice stateFor(Move move) {
    return new StateChoice(move, store.history());
  }

  /** What a change by hand goes on from: numbers and stamps also outlive a change of store. */
  private CommitRecord base(Optional<CommitRecord> stored) {
    return stored.orElseGet(() ->
        store
            .besideInGroup()
            .orElseGet(() -> CommitRecord.startingAt(Offsets.NONE, 0, Instant.now())));
  }

  /** Makes the move, unless the job is running. Returns the history entry. */
  public Commit execute(Move move) {
    CommitRecord before = move.before();
    Lease lease = before == null ? Lease.NONE : before.lease();
    requireStopped(lease);
    Instant now = Instant.now();
    if (!store.replace(before, move.after().withLease(lease.releasedBy(Lease.newOwner(), now)))) {
      throw new SluiceException(
          "The offsets in " + store + " have just changed. Stop the job, and try again.");
    }
    return move.after().commit();
  }

  private void requireStopped(Lease lease) {
    Instant now = Instant.now();
    if (lease.isHeldAt(now)) {
      throw new SluiceException(
          String.format(
              "Job '%s' is running as %s. Stop it first. If it was killed, try again in %s s.",
              job.name(),
              lease.owner(),
              Duration.between(now, lease.time().plus(Lease.EXPIRY)).toMillis() / 1000 + 1));
    }
  }

  @Override
  public void close() {
    logs.close();
    store.close();
  }
}
