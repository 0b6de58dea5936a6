package dev.sluice.joins.hive;

import dev.sluice.conf.Causes;
import dev.sluice.conf.OutageException;
import dev.sluice.core.Attempt;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.UUID;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The result of a {@link HiveRead}, read when a batch first needs it and again after {@code
 * refresh}. While the table is being overwritten, the rows from before go on serving.
 */
public final class KeptRows implements AutoCloseable {
  /** What shows that a table is being written, and the remedy. */
  public static final String BEING_WRITTEN =
      "its directory has _temporary. Wait for the writer, or remove what a failed one has left";

  private static final Logger LOG = LoggerFactory.getLogger(KeptRows.class);
  private static final Duration TRY_AGAIN = Duration.ofSeconds(10);

  private final HiveRead read;
  private final Duration patience;

  private @Nullable Snapshot snapshot;
  private @Nullable UUID lastAttempt;
  private Instant due = Instant.MIN;
  private @Nullable Instant failingSince;
  private boolean foundEmpty;

  /** For {@code patience}, a table that cannot be read again is no failure. */
  public KeptRows(HiveRead read, Duration patience) {
    this.read = read;
    this.patience = patience;
  }

  public HiveRead read() {
    return read;
  }

  /** The same for all who ask in one attempt. */
  Snapshot during(Attempt attempt) {
    boolean isNew = !attempt.id().equals(lastAttempt);
    lastAttempt = attempt.id();
    if (isNew && snapshot != null && !snapshot.isIntact()) {
      close();
    }
    if (snapshot == null) {
      return adopt(first());
    }
    return isNew && !Instant.now().isBefore(due) ? renew(snapshot) : snapshot;
  }

  private Snapshot first() {
    if (!read.isBeingWritten()) {
      Snapshot fresh = take();
      if (!read.isBeingWritten()) {
        return fresh;
      }
      fresh.close();
    }
    throw new OutageException(
        "Cannot read " + read.describe() + " while it is written: " + BEING_WRITTEN, null);
  }

  private Snapshot renew(Snapshot old) {
    try {
      if (read.isBeingWritten()) {
        return keep(old, "it is being written");
      }
      Snapshot fresh = take();
      // An overwrite may leave the table empty for a moment.
      foundEmpty = fresh.isEmpty() && !old.isEmpty() && !foundEmpty;
      if (foundEmpty || read.isBeingWritten()) {
        fresh.close();
        return keep(old, foundEmpty ? "it is empty" : "it is being written");
      }
      return adopt(fresh);
    } catch (OutageException e) {
      Instant now = Instant.now();
      failingSince = failingSince == null ? now : failingSince;
      if (now.isAfter(failingSince.plus(patience))) {
        throw e;
      }
      return keep(old, String.valueOf(e.getMessage()));
    }
  }

  private Snapshot take() {
    long began = System.nanoTime();
    try {
      Snapshot fresh = Snapshot.of(read);
      LOG.info(
          "Read {} in {} ms: {}", read.describe(), (System.nanoTime() - began) / 1_000_000, fresh);
      return fresh;
    } catch (Exception e) {
      // A file that is gone or cut short is what a reader sees of an overwrite.
      if (ExceptionUtils.indexOfType(e, IOException.class) >= 0
          && ExceptionUtils.indexOfType(e, AccessControlException.class) < 0) {
        throw new OutageException(
            "Cannot read "
                + read.describe()
                + ": "
                + Causes.describe(ExceptionUtils.getRootCause(e)),
            null);
      }
      throw e;
    }
  }

  private Snapshot adopt(Snapshot fresh) {
    close();
    snapshot = fresh;
    failingSince = null;
    // Nothing is what a filter on today finds just before today's partition lands.
    due = fresh.isEmpty() ? soon() : Instant.now().plus(read.refresh());
    return fresh;
  }

  private Snapshot keep(Snapshot old, String reason) {
    LOG.warn("Going on with the earlier rows of {} for now: {}", read.describe(), reason);
    due = soon();
    return old;
  }

  private Instant soon() {
    return Instant.now().plus(Collections.min(Arrays.asList(TRY_AGAIN, read.refresh())));
  }

  @Override
  public void close() {
    if (snapshot != null) {
      snapshot.close();
      snapshot = null;
    }
  }
}
