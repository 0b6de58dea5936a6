package dev.sluice.engine.access;

/** Puts users' names into the commands that a message suggests, so that they stay names. */
final class Shell {
  private Shell() {}

  /** As one word of a POSIX shell. */
  static String quote(String word) {
    return word.matches("[\\w.,:/@=-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** As a string of the HBase shell. */
  static String ruby(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
