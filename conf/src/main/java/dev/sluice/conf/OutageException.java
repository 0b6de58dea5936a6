package dev.sluice.conf;

import org.jspecify.annotations.Nullable;

/** A server is out of reach. The batch is retried, and no record is to blame. */
public final class OutageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public OutageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The same failure, for where nothing retries. */
  public SluiceException asFinal() {
    return new SluiceException(String.valueOf(getMessage()), this);
  }
}
