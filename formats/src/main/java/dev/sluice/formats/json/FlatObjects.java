package dev.sluice.formats.json;

import org.apache.spark.unsafe.Platform;

/** Finds the end of a JSON object that nobody will read, eight bytes at a time. */
final class FlatObjects {
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F * EACH_BYTE;

  private FlatObjects() {}

  /**
   * The place of the brace that closes the object whose members start at {@code from}, or -1 if the
   * object holds another, an escape, or a brace in a string. Its members are not checked.
   */
  static int end(byte[] json, int from, int to) {
    int at = from;
    int quotes = 0;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long word = Platform.getLong(json, (long) Platform.BYTE_ARRAY_OFFSET + at);
      if (hasBraceOrEscape(word)) {
        break;
      }
      quotes += Long.bitCount(matches(word, '"'));
    }
    for (; at < to && json[at] != '{' && json[at] != '\\'; at++) {
      if (json[at] == '}') {
        return quotes % 2 == 0 ? at : -1;
      }
      quotes += json[at] == '"' ? 1 : 0;
    }
    return -1;
  }

  private static boolean hasBraceOrEscape(long word) {
    long open = word ^ ('{' * EACH_BYTE);
    long close = word ^ ('}' * EACH_BYTE);
    long escape = word ^ ('\\' * EACH_BYTE);
    // Only a zero byte borrows into its top bit, and an ASCII byte had that bit clear.
    return (((open - EACH_BYTE) | (close - EACH_BYTE) | (escape - EACH_BYTE)) & ~word & ~LOW_BITS)
        != 0;
  }

  /** The top bit of each byte of the word that equals the character. */
  private static long matches(long word, char character) {
    long difference = word ^ (character * EACH_BYTE);
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
  }
}
