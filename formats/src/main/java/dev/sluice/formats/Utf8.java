package dev.sluice.formats;

import dev.sluice.core.BadRecordException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** UTF-8 in which nothing is silently replaced. */
public final class Utf8 {
  private static final int EXCERPT_BYTES = 80;

  private Utf8() {}

  /** Throws {@link BadRecordException} unless the bytes are well-formed. */
  public static void check(byte[] text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (text[i] < 0) {
        decode(text, from, to);
        return;
      }
    }
  }

  public static String decode(byte[] text, int from, int to) {
    try {
      return StandardCharsets.UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(text, from, to - from))
          .toString();
    } catch (CharacterCodingException e) {
      throw new BadRecordException(excerpt(text, from, to) + " is not valid UTF-8", e);
    }
  }

  /** Refuses half a surrogate pair, which {@code getBytes} would turn into a question mark. */
  public static byte[] encode(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
        throw new BadRecordException(
            excerpt(bytes, 0, bytes.length) + " holds half of a surrogate pair");
      }
      i += Character.charCount(codePoint);
    }
    return bytes;
  }

  /** Where the text starts, after any byte-order mark. */
  public static int start(byte[] text) {
    boolean marked =
        text.length >= 3
            && text[0] == (byte) 0xEF
            && text[1] == (byte) 0xBB
            && text[2] == (byte) 0xBF;
    return marked ? 3 : 0;
  }

  /** The start of the text, quoted and on one line, for a message. */
  public static String excerpt(byte[] text, int from, int to) {
    int length = Math.min(to - from, EXCERPT_BYTES);
    String shown = new String(text, from, length, StandardCharsets.UTF_8);
    String visible =
        shown
            .replace("\t", "\\t")
            .replace("\r", "\\r")
            .replace("\n", "\\n")
            .replaceAll("\\p{Cc}", "\uFFFD");
    return "'" + visible + (length < to - from ? "...'" : "'");
  }
}
