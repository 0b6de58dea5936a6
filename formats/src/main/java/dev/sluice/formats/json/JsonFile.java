package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.TrialLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts a trial file of JSON into messages. */
public final class JsonFile {
  private JsonFile() {}

  /**
   * A message a line, or objects that span lines, or one array of objects. A line that starts none
   * of these is a message as it stands, so that decoding says what is wrong with it.
   */
  public static List<TrialLine> split(byte[] text) {
    Parsers parsers = new Parsers();
    List<TrialLine> messages = elements(text, parsers);
    int line = 1;
    int counted = 0;
    for (int at = messages.isEmpty() ? skipSpace(text, 0) : text.length; at < text.length; ) {
      int end = endOfMessage(text, at, parsers);
      line += TrialLine.lineEnds(text, counted, at);
      counted = at;
      messages.add(new TrialLine(line, Arrays.copyOfRange(text, at, end)));
      at = skipSpace(text, end);
    }
    return isEmptyArray(text) ? new ArrayList<>() : messages;
  }

  private static boolean isEmptyArray(byte[] text) {
    int open = skipSpace(text, 0);
    int close = skipSpace(text, open + 1);
    return close < text.length
        && text[open] == '['
        && text[close] == ']'
        && skipSpace(text, close + 1) == text.length;
  }

  /** The objects of the array that is the whole text; none if it is anything else. */
  private static List<TrialLine> elements(byte[] text, Parsers parsers) {
    List<TrialLine> elements = new ArrayList<>();
    SpanParser parser = parsers.open(text, 0, text.length);
    Span span = new Span();
    int line = 1;
    int counted = 0;
    try {
      if (parser.nextToken() == JsonToken.START_ARRAY) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          parser.capture(span);
          line += TrialLine.lineEnds(text, counted, span.from());
          counted = span.from();
          elements.add(new TrialLine(line, span.copy()));
        }
        parser.expectEnd();
      }
      return elements;
    } catch (IOException | BadRecordException notAnArray) {
      return new ArrayList<>();
    }
  }

  private static int endOfMessage(byte[] text, int start, Parsers parsers) {
    int end = start;
    try {
      SpanParser parser = parsers.open(text, start, text.length);
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        parser.skipChildren();
        end = parser.position();
      }
    } catch (IOException malformed) {
      end = start;
    }
    while (end < text.length && text[end] != '\n' && text[end] != '\r') {
      end++;
    }
    return end;
  }

  private static int skipSpace(byte[] text, int from) {
    int at = from;
    while (at < text.length && " \t\r\n".indexOf(text[at]) >= 0) {
      at++;
    }
    return at;
  }
}
