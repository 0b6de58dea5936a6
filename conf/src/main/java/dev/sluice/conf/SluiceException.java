package dev.sluice.conf;

import org.jspecify.annotations.Nullable;

/** A failure whose message tells the user what, where and the remedy. It is never retried. */
public class SluiceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SluiceException(String message) {
    super(message);
  }

  public SluiceException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
