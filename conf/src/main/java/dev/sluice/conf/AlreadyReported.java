package dev.sluice.conf;

/** A value is faulty, and its parts have been reported on their own lines. */
final class AlreadyReported extends RuntimeException {
  private static final long serialVersionUID = 1L;
}
