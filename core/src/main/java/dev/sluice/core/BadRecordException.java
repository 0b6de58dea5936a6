package dev.sluice.core;

import org.jspecify.annotations.Nullable;

/**
 * One record cannot be decoded or written. The message is the reason alone: whoever applies {@code
 * onError} adds the record's position.
 */
public final class BadRecordException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadRecordException(String reason) {
    this(reason, null);
  }

  public BadRecordException(String reason, @Nullable Throwable cause) {
    super(reason, cause, false, false);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
