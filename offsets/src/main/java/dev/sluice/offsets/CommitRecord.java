package dev.sluice.offsets;

import java.time.Instant;

/** All that a store holds of a job's present: the last commit, and the attempt that follows it. */
public final class CommitRecord {
  private final Commit commit;
  private final Offsets attempt;
  private final long lastStamp;
  private final Lease lease;
  private final String note;

  public CommitRecord(Commit commit, Offsets attempt, long lastStamp, Lease lease) {
    this(commit, attempt, lastStamp, lease, "");
  }

  CommitRecord(Commit commit, Offsets attempt, long lastStamp, Lease lease, String note) {
    this.note = note;
    this.commit = commit;
    this.attempt = attempt;
    this.lastStamp = lastStamp;
    this.lease = lease;
  }

  /** Of a job that has run no batch. */
  static CommitRecord startingAt(Offsets offsets, long batch, Instant now) {
    Commit start = new Commit(batch, now, Commit.Reason.START, offsets);
    return new CommitRecord(start, Offsets.NONE, 0, Lease.NONE);
  }

  public Commit commit() {
    return commit;
  }

  public Offsets offsets() {
    return commit.offsets();
  }

  /** Where the next batch ends in the partitions that it reads. Empty until it is cut. */
  public Offsets attempt() {
    return attempt;
  }

  /** The highest cell timestamp that any attempt has reserved. */
  public long lastStamp() {
    return lastStamp;
  }

  public Lease lease() {
    return lease;
  }

  /** The highest batch number under which anything may have been written. */
  long lastNumber() {
    return commit.batch() + (hasAttempt() ? 1 : 0);
  }

  /** What a job with state recorded with the attempt, whose cut may then be empty. */
  String note() {
    return note;
  }

  boolean hasAttempt() {
    return !attempt.isEmpty() || !note.isEmpty();
  }

  CommitRecord withNote(String text) {
    return new CommitRecord(commit, attempt, lastStamp, lease, text);
  }

  CommitRecord withState(String version) {
    return new CommitRecord(commit.withState(version), attempt, lastStamp, lease, note);
  }

  CommitRecord withOffsets(Offsets offsets) {
    return new CommitRecord(commit.withOffsets(offsets), attempt, lastStamp, lease, note);
  }

  CommitRecord withAttempt(Offsets cut) {
    return new CommitRecord(commit, cut, lastStamp, lease, note);
  }

  CommitRecord withStampsUpTo(long stamp) {
    return new CommitRecord(commit, attempt, Math.max(lastStamp, stamp), lease, note);
  }

  CommitRecord withLease(Lease next) {
    return new CommitRecord(commit, attempt, lastStamp, next, note);
  }

  /** The record once the attempt has succeeded. */
  CommitRecord completed(Instant now) {
    Commit next = new Commit(commit.batch() + 1, now, Commit.Reason.BATCH, offsets().with(attempt));
    return new CommitRecord(next, Offsets.NONE, lastStamp, lease);
  }

  /** Moves the offsets and abandons the attempt, whose number is never used again. */
  CommitRecord movedTo(Offsets offsets, Commit.Reason reason, Instant now) {
    Commit next = new Commit(lastNumber() + 1, now, reason, offsets, commit.state());
    return new CommitRecord(next, Offsets.NONE, lastStamp, lease);
  }
}
