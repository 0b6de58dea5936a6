package dev.sluice.offsets;

import dev.sluice.conf.Job;
import dev.sluice.conf.SluiceException;

/** What keeps a backfill and the stream from spoiling each other's work. */
final class HandOver {
  private HandOver() {}

  /** The stream would go on from a table that is half loaded, and with none of its state. */
  static void requireNoBackfill(Job job, CommitRecord stored) {
    if (stored.commit().reason() == Commit.Reason.BACKFILLING) {
      throw new SluiceException(
          String.format(
              "A backfill of job '%s' is under way, or did not reach its end. Wait for it, or run it"
                  + " again. To go on without it, run 'offsets reset JOB --to batch:%s --execute'.",
              job.name(), stored.commit().batch()));
    }
  }

  static void requireFreshStart(Job job, CommitRecord stored) {
    Commit last = stored.commit();
    boolean hasState = !last.state().isEmpty();
    boolean ranElsewhere =
        stored.lease().owner().isEmpty() && !stored.offsets().partitions().isEmpty();
    if (hasState
        || ranElsewhere
        || last.reason() == Commit.Reason.BATCH
        || last.reason() == Commit.Reason.DATA_LOSS) {
      throw new SluiceException(
          String.format(
              "Job '%s' %s. First move it to where the Hive table ends, with 'offsets reset JOB"
                  + " --to POSITION%s --execute': after the backfill, 'run' then applies the later"
                  + " records again.",
              job.name(),
              hasState
                  ? "has state, to which a backfill would add rows that it may have counted already"
                  : "has run, so a backfill would write old values over newer ones",
              hasState ? " --discard-state" : ""));
    }
  }
}
