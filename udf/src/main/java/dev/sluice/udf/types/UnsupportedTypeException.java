package dev.sluice.udf.types;

/** A Java type has no SQL type. The message is a clause, for the caller to put in a sentence. */
public final class UnsupportedTypeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnsupportedTypeException(String reason) {
    super(reason);
  }
}
