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
    DATA_LOSS
  }

  private final long batch;
  private final Instant time;
  private final Reason reason;
  private final Offsets offsets;

  public Commit(long batch, Instant time, Reason reason, Offsets offsets) {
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

  Commit withOffsets(Offsets others) {
    return new Commit(batch, time, reason, others);
  }
}
