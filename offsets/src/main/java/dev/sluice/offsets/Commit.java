package dev.sluice.offsets;

import java.time.Instant;

/** Where a job stood after one batch or one change by hand: an entry of its history. */
public final class Commit {
  /** What moved the offsets. */
  public enum Reason {
    START,
    BATCH,
    RESET,
    IMPORT,
    DATA_LOSS,
    /** A backfill is under way, or did not reach its end. The offsets stay where they were. */
    BACKFILLING,
    BACKFILL
  }

  private final long batch;
  private final Instant time;
  private final Reason reason;
  private final Offsets offsets;
  private final String state;

  public Commit(long batch, Instant time, Reason reason, Offsets offsets) {
    this(batch, time, reason, offsets, "");
  }

  Commit(long batch, Instant time, Reason reason, Offsets offsets, String state) {
    this.state = state;
    this.batch = batch;
    this.time = time;
    this.reason = reason;
    this.offsets = offsets;
  }

  public long batch() {
    return batch;
  }

  public Instant time() {
    return time;
  }

  public Reason reason() {
    return reason;
  }

  public Offsets offsets() {
    return offsets;
  }

  /** The version of the job's state that goes with the offsets; empty if it has none. */
  public String state() {
    return state;
  }

  Commit withOffsets(Offsets others) {
    return new Commit(batch, time, reason, others, state);
  }

  Commit withState(String version) {
    return new Commit(batch, time, reason, offsets, version);
  }
}
