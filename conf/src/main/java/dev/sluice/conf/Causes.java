package dev.sluice.conf;

import org.apache.commons.lang3.exception.ExceptionUtils;

/** Quotes others' failures in a line, since their messages may hold plans and stack traces. */
public final class Causes {
  private Causes() {}

  /** The class's short name, and the message's first line. */
  public static String describe(Throwable cause) {
    return firstLine(ExceptionUtils.getMessage(cause));
  }

  public static String message(Throwable cause) {
    return firstLine(String.valueOf(cause.getMessage()));
  }

  private static String firstLine(String text) {
    return text.split("\\R", 2)[0];
  }
}
