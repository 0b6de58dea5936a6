package dev.sluice.offsets;

/** One try at a batch, as recorded in the store before it may write. */
public final class Attempt {
  private final CommitRecord record;
  private final int stamps;

  Attempt(CommitRecord record, int stamps) {
    this.record = record;
    this.stamps = stamps;
  }

  public long batch() {
    return record.lastNumber();
  }

  public Offsets from() {
    return record.offsets();
  }

  /** Only of the partitions that the batch reads. */
  public Offsets until() {
    return record.attempt();
  }

  public long firstStamp() {
    return record.lastStamp() - stamps + 1;
  }

  public int stamps() {
    return stamps;
  }

  /** What was recorded with the cut; empty if nothing was. */
  public String note() {
    return record.note();
  }
}
