package dev.sluice.core;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Applies {@code onError} within one task. */
public interface BadRecords {
  /**
   * Stops the job, skips the record or keeps it as a dead letter. A caller that no longer has the
   * message passes null.
   */
  void reject(int origin, long offset, @Nullable Message message, String reason);

  /** Returns once every dead letter so far is durable. */
  void flush();

  /** One source's or sink's {@code onError}. Sent to executors. */
  interface Policy extends Serializable {
    BadRecords open(Attempt attempt);
  }
}
