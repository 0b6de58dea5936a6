package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.Utf8;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Jackson's parser, able to start on another array and to say where in it a value lies. Values are
 * then converted from the message's own bytes, later, and only if they are needed.
 */
public final class SpanParser extends UTF8StreamJsonParser {
  /** The parts of Jackson's messages that speak of its own API. */
  private static final Pattern ASIDE =
      Pattern.compile(
          "(?s)( \\(start marker| \\(for \\w+ starting|: enable `| \\(not recog).*|, from `[^`]*`");

  private int origin;

  SpanParser(IOContext context, int features, ByteQuadsCanonicalizer names) {
    super(context, features, null, null, names, new byte[0], 0, 0, 0, false);
  }

  void restart(byte[] json, int from, int to) {
    _inputBuffer = json;
    origin = from;
    _inputPtr = from;
    _inputEnd = to;
    _currToken = null;
    _nextToken = null;
    _tokenIncomplete = false;
    while (!_parsingContext.inRoot()) {
      _parsingContext = _parsingContext.getParent();
    }
  }

  /** Jackson calls this at the end of the input. There is nothing to release. */
  @Override
  public void close() {}

  public void expectObject() {
    if (_currToken != JsonToken.START_OBJECT) {
      throw new BadRecordException("Expected a JSON object, but found " + excerpt(origin));
    }
  }

  public void expectEnd() {
    for (int i = _inputPtr; i < _inputEnd; i++) {
      byte b = _inputBuffer[i];
      if (b != ' ' && b != '\n' && b != '\r' && b != '\t') {
        throw new BadRecordException("Not valid JSON: " + excerpt(i) + " follows the value");
      }
    }
  }

  public BadRecordException malformed(IOException cause) {
    String reason =
        cause instanceof JsonProcessingException
            ? ((JsonProcessingException) cause).getOriginalMessage()
            : String.valueOf(cause.getMessage());
    return new BadRecordException(
        "Not valid JSON at byte "
            + (_inputPtr - origin)
            + " of "
            + excerpt(origin)
            + ": "
            + ASIDE.matcher(reason).replaceAll(""));
  }

  private String excerpt(int from) {
    return Utf8.excerpt(_inputBuffer, from, _inputEnd);
  }

  /**
   * Moves straight to the next member's value, if that is a string or a number and the bytes before
   * it are exactly {@code lead}: a quoted name and a colon. Otherwise nothing changes.
   */
  boolean nextValueAfter(byte[] lead) throws IOException {
    if (_tokenIncomplete) {
      _skipString();
    }
    byte[] json = _inputBuffer;
    int name = _currToken == JsonToken.START_OBJECT ? _inputPtr : _inputPtr + 1;
    int value = name + lead.length;
    if (value >= _inputEnd
        || (name != _inputPtr && json[_inputPtr] != ',')
        || !startsWith(json, name, lead)) {
      return false;
    }
    byte first = json[value];
    if (first != '"' && (first < '0' || first > '9')) {
      return false;
    }
    _parsingContext.expectComma();
    _inputPtr = value + 1;
    _tokenIncomplete = first == '"';
    _currToken = first == '"' ? JsonToken.VALUE_STRING : _parseUnsignedNumber(first);
    return true;
  }

  /** Four bytes at a time; the last four may overlap the others. */
  private static boolean startsWith(byte[] json, int from, byte[] lead) {
    long at = (long) Platform.BYTE_ARRAY_OFFSET + from;
    int last = lead.length - Integer.BYTES;
    for (int i = 0; i < last; i += Integer.BYTES) {
      if (Platform.getInt(json, at + i)
          != Platform.getInt(lead, (long) Platform.BYTE_ARRAY_OFFSET + i)) {
        return false;
      }
    }
    return last >= 0
        && Platform.getInt(json, at + last)
            == Platform.getInt(lead, (long) Platform.BYTE_ARRAY_OFFSET + last);
  }

  /** Passes over the current value, and notes where it lies. */
  public void capture(Span span) throws IOException {
    int at = _inputPtr;
    switch (_currToken) {
      case VALUE_STRING:
        captureString(span);
        break;
      case VALUE_NUMBER_INT:
      case VALUE_NUMBER_FLOAT:
        span.set(Span.Kind.NUMBER, _inputBuffer, at - _textBuffer.size(), at);
        break;
      case VALUE_NULL:
        span.set(Span.Kind.NULL, _inputBuffer, at - "null".length(), at);
        break;
      case VALUE_TRUE:
      case VALUE_FALSE:
        span.set(Span.Kind.BOOLEAN, _inputBuffer, at - _currToken.asString().length(), at);
        break;
      default:
        skipChildren();
        captureSince(at, span);
    }
  }

  /** The place just after the current token, if that is not a string. */
  int position() {
    return _inputPtr;
  }

  /** Notes the object or array that has just ended, and opened just before {@code position}. */
  void captureSince(int position, Span span) {
    span.set(Span.Kind.NESTED, _inputBuffer, position - 1, _inputPtr);
  }

  private void captureString(Span span) throws IOException {
    byte[] json = _inputBuffer;
    int from = _inputPtr;
    int end = _inputEnd;
    int at = from;
    while (at < end && json[at] >= ' ' && json[at] != '"' && json[at] != '\\') {
      at++;
    }
    if (at < end && json[at] == '"') {
      _inputPtr = at + 1;
      _tokenIncomplete = false;
      span.set(Span.Kind.PLAIN_STRING, json, from, at);
    } else {
      _inputPtr = at;
      _skipString();
      span.set(Span.Kind.RAW_STRING, json, from, _inputPtr - 1);
    }
  }

  /**
   * At an opening brace: if the object is byte for byte {@code known}, which must be a whole
   * object, moves to its end without reading it.
   */
  public boolean skipIfSame(byte[] known) throws IOException {
    int from = _inputPtr - 1;
    if (known.length > _inputEnd - from
        || !UTF8String.fromBytes(known)
            .equals(UTF8String.fromBytes(_inputBuffer, from, known.length))) {
      return false;
    }
    _inputPtr = from + known.length - 1;
    nextToken();
    return true;
  }

  /** Passes over the current value, and spares a flat object the check of its members. */
  public void skipUnread() throws IOException {
    if (_currToken != JsonToken.START_OBJECT || !leaveFlatObject()) {
      skipChildren();
    }
  }

  /** Between members: moves to the object's end if the rest of it is flat, and else stays. */
  boolean leaveFlatObject() throws IOException {
    int end = FlatObjects.end(_inputBuffer, _inputPtr, _inputEnd);
    if (end >= 0) {
      _inputPtr = end;
      nextToken();
    }
    return end >= 0;
  }
}
