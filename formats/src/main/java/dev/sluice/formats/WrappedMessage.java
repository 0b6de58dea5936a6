package dev.sluice.formats;

import dev.sluice.core.BadRecordException;
import dev.sluice.core.Header;
import dev.sluice.core.PlainMessage;
import dev.sluice.formats.json.Parsers;
import dev.sluice.formats.json.Span;
import dev.sluice.formats.json.SpanParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * A line of a trial file that gives more than a value: an object of {@code topic.key}, {@code
 * topic.value}, {@code topic.timestamp} and {@code topic.headers}. A string stands for its text,
 * and any other value for its JSON.
 */
public final class WrappedMessage {
  private static final Pattern START =
      Pattern.compile("\\s*\\{\\s*\"topic\\.(key|value|timestamp|headers)\"\\s*:");
  private static final int START_BYTES = 200;

  private final Parsers escapes = new Parsers();
  private final List<Header> headers = new ArrayList<>();
  private long timestamp = -1;
  private byte @Nullable [] key;
  private byte @Nullable [] value;
  private boolean hasValue;

  private WrappedMessage() {}

  public static boolean isWrapped(byte[] line) {
    int length = Math.min(line.length, START_BYTES);
    return START.matcher(new String(line, 0, length, StandardCharsets.UTF_8)).lookingAt();
  }

  /** The message that a line stands for, wrapped or not. */
  static PlainMessage of(byte[] line, long offset, ZoneId zone) {
    if (!isWrapped(line)) {
      return new PlainMessage(offset, -1, null, line, Collections.emptyList());
    }
    WrappedMessage parts = new WrappedMessage();
    SpanParser parser = new Parsers().open(line, 0, line.length);
    try {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        parts.read(name, parser, zone);
      }
      parser.expectEnd();
    } catch (IOException e) {
      throw parser.malformed(e);
    }
    if (!parts.hasValue) {
      throw new BadRecordException("The line has no \"topic.value\". For a tombstone, give null.");
    }
    return new PlainMessage(offset, parts.timestamp, parts.key, parts.value, parts.headers);
  }

  private void read(String name, SpanParser parser, ZoneId zone) throws IOException {
    switch (name) {
      case "topic.key":
        key = bytes(parser);
        break;
      case "topic.value":
        value = bytes(parser);
        hasValue = true;
        break;
      case "topic.timestamp":
        TextParser time =
            TextParser.of(DataTypes.TimestampType, zone, Optional.of(TimeUnit.MILLISECONDS));
        timestamp = Math.floorDiv((Long) time.parse(parser.getText()), 1000L);
        break;
      case "topic.headers":
        readHeaders(parser);
        break;
      default:
        throw new BadRecordException(
            "Unknown key \""
                + name
                + "\". Expected topic.key, topic.value, topic.timestamp or topic.headers.");
    }
  }

  private void readHeaders(SpanParser parser) throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      throw new BadRecordException("\"topic.headers\" must be an object of names and values.");
    }
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      headers.add(new Header(name, bytes(parser)));
    }
  }

  private byte @Nullable [] bytes(SpanParser parser) throws IOException {
    Span span = new Span();
    parser.capture(span);
    span.unescape(escapes);
    return span.hasValue() ? span.copy() : null;
  }
}
