package dev.sluice.offsets;

import dev.sluice.conf.Names;
import dev.sluice.conf.OffsetsConf.OnDataLoss;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running job's hold on its offsets. The record in memory may be ahead of the store, so that one
 * write can commit a batch and record the next attempt. Any call may be repeated after a failure.
 * For one thread at a time.
 */
public final class Ledger {
  private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);
  private static final int WRITE_TRIES = 20;

  private final String owner = Lease.newOwner();
  private final OffsetStore store;
  private final SourceLogs logs;
  private final OnDataLoss onDataLoss;
  private final Function<Snapshot, Offsets> start;
  private final Clock clock;

  /** What the store held when it was last read or written. */
  private @Nullable CommitRecord stored;

  private CommitRecord current;
  private boolean unsaved = true;
  private String displaced = "";

  Ledger(
      OffsetStore store,
      SourceLogs logs,
      OnDataLoss onDataLoss,
      Function<Snapshot, Offsets> start,
      Clock clock) {
    this.store = store;
    this.logs = logs;
    this.onDataLoss = onDataLoss;
    this.start = start;
    this.clock = clock;
    this.current = CommitRecord.startingAt(Offsets.NONE, 0, clock.instant());
  }

  /** Becomes the owner. A job that cannot go on from the stored offsets displaces nobody. */
  void claim(CommitRecord ifEmpty) {
    for (int tries = 0; tries < WRITE_TRIES; tries++) {
      stored = store.read().orElse(null);
      current = stored == null ? ifEmpty : stored;
      Lease previous = storedLease();
      align(logs.look());
      if (replace(previous.heldBy(owner, clock.instant()))) {
        displaced = previous.owner();
        if (previous.isHeldAt(clock.instant())) {
          LOG.warn("Taking over from {}, which stops if it is still running", displaced);
        }
        LOG.info("Starting at {}; offsets are kept in {}", position(), store);
        return;
      }
    }
    throw new OutageException("Another instance keeps writing to " + store, null);
  }

  /** Where the next batch starts. */
  public Offsets position() {
    return current.offsets();
  }

  /** The cut of an attempt that did not succeed, which must be redone as it is; or no offsets. */
  public Offsets unfinishedCut() {
    return current.attempt();
  }

  /** Whether an attempt did not succeed. With state, it may have had no records. */
  public boolean isUnfinished() {
    return current.hasAttempt();
  }

  /** What was recorded with that attempt's cut; else empty. */
  public String unfinishedNote() {
    return current.note();
  }

  /** The version of the state that goes with the position; empty if there is none. */
  public String state() {
    return current.commit().state();
  }

  /** The clock, but later than every stamp so far. */
  public long nextStamp() {
    return Math.max(clock.millis(), current.lastStamp() + 1);
  }

  /**
   * Takes in new partitions, and applies {@code offsets.onDataLoss} to offsets that are gone.
   *
   * @return the snapshot that the position now agrees with
   */
  public Snapshot align(Snapshot recent) {
    Snapshot snapshot = recent;
    Alignment alignment = alignment(snapshot);
    if (!alignment.losses().isEmpty() || outruns(snapshot)) {
      snapshot = logs.look();
      alignment = alignment(snapshot);
    }
    if (!alignment.losses().isEmpty() || outruns(snapshot)) {
      acceptLoss(alignment);
    } else {
      unsaved |= !alignment.offsets().equals(position());
      Offsets cut = snapshot.recognize(current.attempt()).only(snapshot.end()::has);
      current =
          cut.isEmpty() && !current.attempt().isEmpty()
              ? current.movedTo(alignment.offsets(), Commit.Reason.START, clock.instant())
              : current.withOffsets(alignment.offsets()).withAttempt(cut);
    }
    return snapshot;
  }

  private Alignment alignment(Snapshot snapshot) {
    return new Alignment(position(), snapshot, onDataLoss, () -> start.apply(snapshot));
  }

  /** Whether the unfinished batch ends beyond a log that has been truncated since. */
  private boolean outruns(Snapshot snapshot) {
    return !current.attempt().past(snapshot.end()).isEmpty();
  }

  private void acceptLoss(Alignment alignment) {
    String losses =
        alignment.losses().isEmpty()
            ? "the unfinished batch ends at " + current.attempt() + ", beyond the end of the log"
            : String.join("\n  ", alignment.losses());
    boolean hasState = !state().isEmpty();
    if (hasState
        && onDataLoss == OnDataLoss.EARLIEST
        && !position().past(alignment.offsets()).isEmpty()) {
      throw new SluiceException(
          "The job cannot read a log again from its beginning, since its state would count the records twice:\n  "
              + losses
              + "\nSet 'offsets.onDataLoss' to 'latest', reset to an earlier batch, or run 'offsets reset JOB --to earliest --discard-state --execute'.");
    }
    if (onDataLoss == OnDataLoss.FAIL) {
      throw new SluiceException(
          "Records that the job needs are gone:\n  "
              + losses
              + "\nTo go on without them, run 'offsets reset JOB --to earliest "
              + (hasState ? "--discard-state " : "")
              + "--execute' (or to another position), or set 'offsets.onDataLoss' to 'earliest' or 'latest'"
              + (hasState ? ", which keeps the state." : "."));
    }
    LOG.warn(
        "Going on at {}, as 'offsets.onDataLoss' is '{}'. Records are gone:\n  {}",
        alignment.offsets(),
        Names.word(onDataLoss),
        losses);
    current = current.movedTo(alignment.offsets(), Commit.Reason.DATA_LOSS, clock.instant());
    unsaved = true;
  }

  /** Records an attempt's cut and stamps, along with whatever is unsaved. */
  public Attempt reserve(Offsets cut, int stamps, String note) {
    current = current.withAttempt(cut).withNote(note).withStampsUpTo(nextStamp() + stamps - 1);
    unsaved = true;
    save();
    return new Attempt(current, stamps);
  }

  /** Notes that the attempt's output is durable. The next write commits it. */
  public void complete(String state) {
    current = current.completed(clock.instant()).withState(state);
    unsaved = true;
  }

  /** Takes the next batch number for work that reads no topic. The next write commits it. */
  public void mark(Commit.Reason reason, String state) {
    current = current.movedTo(position(), reason, clock.instant()).withState(state);
    unsaved = true;
  }

  /** Writes what is unsaved. Also renews the lease, and with it a group's expiring offsets. */
  public void save() {
    Instant now = clock.instant();
    if (unsaved || now.isAfter(storedLease().time().plus(Lease.RENEWAL))) {
      write(lease -> lease.heldBy(owner, now));
    }
  }

  /** Says that the job has stopped, so that its offsets may be reset at once. */
  public void release() {
    write(lease -> lease.releasedBy(owner, clock.instant()));
  }

  /** Throws if another instance has taken over. */
  public void checkOwner() {
    store.read().ifPresent(this::requireOwn);
  }

  private void write(Function<Lease, Lease> next) {
    for (int tries = 0; tries < WRITE_TRIES; tries++) {
      if (replace(next.apply(storedLease()))) {
        return;
      }
      // Either someone else has written, or an earlier write of ours arrived after all.
      Optional<CommitRecord> found = store.read();
      if (!found.isPresent()) {
        throw new SluiceException(
            "The offsets in " + store + " were removed while the job ran, so it stops.");
      }
      requireOwn(found.get());
      stored = found.get();
    }
    throw new OutageException("Cannot write to " + store, null);
  }

  private boolean replace(Lease lease) {
    CommitRecord next = current.withLease(lease);
    boolean replaced = store.replace(stored, next);
    if (replaced) {
      stored = next;
      unsaved = false;
    }
    return replaced;
  }

  private void requireOwn(CommitRecord found) {
    String writer = found.lease().owner();
    if (writer.equals(owner) || writer.isEmpty()) {
      return;
    }
    if (writer.equals(displaced)) {
      // Only in the kafka store: its commit crossed our claim. Go on from what it recorded.
      stored = found;
      current = found.withStampsUpTo(current.lastStamp());
      unsaved = true;
      throw new OutageException(writer + " was still writing to " + store, null);
    }
    throw new SluiceException(
        String.format(
            "Another instance (%s) has taken over the offsets in %s, so this one stops. If the two"
                + " are different jobs, give each its own 'name' and 'group.id'.",
            writer, store));
  }

  private Lease storedLease() {
    return stored == null ? Lease.NONE : stored.lease();
  }
}
