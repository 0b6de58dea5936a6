package dev.sluice.formats.json;

import dev.sluice.formats.Utf8;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Where one JSON value lies in its message; for a string, between the quotes. Reused. */
public final class Span {
  /** What the bytes are. */
  public enum Kind {
    MISSING,
    NULL,
    BOOLEAN,
    NUMBER,
    /** A string whose bytes are its value. */
    PLAIN_STRING,
    /** A string that may hold escapes or malformed UTF-8. */
    RAW_STRING,
    /** An object or array. */
    NESTED,
    /** Some other value, found where a dotted name needs an object. */
    OBSTACLE
  }

  private Kind kind = Kind.MISSING;
  private byte[] bytes = new byte[0];
  private int from;
  private int to;

  void set(Kind newKind, byte[] newBytes, int newFrom, int newTo) {
    kind = newKind;
    bytes = newBytes;
    from = newFrom;
    to = newTo;
  }

  /** Stands for a value that lies in no message. */
  public void set(Kind newKind, String text) {
    byte[] encoded = Utf8.encode(text);
    set(newKind, encoded, 0, encoded.length);
  }

  public void clear() {
    kind = Kind.MISSING;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isSent() {
    return kind != Kind.MISSING;
  }

  public boolean hasValue() {
    return kind != Kind.MISSING && kind != Kind.NULL;
  }

  public boolean isString() {
    return kind == Kind.PLAIN_STRING || kind == Kind.RAW_STRING;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  public byte[] copy() {
    return Arrays.copyOfRange(bytes, from, to);
  }

  /** Whether the bytes are exactly these. */
  public boolean is(byte[] expected) {
    if (to - from != expected.length) {
      return false;
    }
    for (int i = 0; i < expected.length; i++) {
      if (bytes[from + i] != expected[i]) {
        return false;
      }
    }
    return true;
  }

  /** Resolves a string's escapes, so that the bytes are its value in well-formed UTF-8. */
  public void unescape(Parsers parsers) {
    if (kind != Kind.RAW_STRING) {
      return;
    }
    Utf8.check(bytes, from, to);
    for (int i = from; i < to; i++) {
      if (bytes[i] == '\\') {
        set(Kind.PLAIN_STRING, parse(parsers));
        return;
      }
    }
    kind = Kind.PLAIN_STRING;
  }

  private String parse(Parsers parsers) {
    SpanParser parser = parsers.open(bytes, from - 1, to + 1);
    try {
      parser.nextToken();
      return parser.getText();
    } catch (IOException e) {
      throw parser.malformed(e);
    }
  }

  /** The value as text; empty if there is none. */
  public String text(Parsers parsers) {
    unescape(parsers);
    return hasValue() ? new String(bytes, from, to - from, StandardCharsets.UTF_8) : "";
  }

  public String excerpt() {
    return Utf8.excerpt(bytes, from, to);
  }
}
