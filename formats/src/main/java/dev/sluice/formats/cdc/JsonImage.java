package dev.sluice.formats.cdc;

import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.conf.Cdc;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.json.Fields;
import dev.sluice.formats.json.Found;
import dev.sluice.formats.json.JsonColumn;
import dev.sluice.formats.json.Parsers;
import dev.sluice.formats.json.Span;
import dev.sluice.formats.json.SpanParser;
import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * A row in a JSON message. Its values are converted only when asked for, by which time the table,
 * the operation and the schema are known, wherever in the message they stood. Reused.
 */
final class JsonImage implements Image {
  private final Fields fields;
  private final Found found;
  private final boolean hasPlaceholders;
  private final int[] key;
  private final Span unread = new Span();
  private final Parsers parsers = new Parsers();
  private JsonColumn[] columns;
  private boolean present;

  JsonImage(JsonTable json, Fields fields) {
    this.fields = fields;
    this.found = new Found(json.declared().length);
    this.hasPlaceholders = json.table().cdc() == Cdc.DEBEZIUM;
    this.key = json.table().key();
    this.columns = json.declared();
  }

  JsonImage(JsonTable json) {
    this(json, json.fields());
  }

  void clear() {
    if (present) {
      found.clear();
      unread.clear();
      present = false;
    }
  }

  /** Consumes an object or a null. */
  void read(SpanParser parser) throws IOException {
    clear();
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      present = true;
      fields.scan(parser, found);
    } else if (parser.currentToken() != JsonToken.VALUE_NULL) {
      Span value = new Span();
      parser.capture(value);
      throw new BadRecordException(
          "Expected a row as a JSON object, but found "
              + value.excerpt()
              + ". Check the source's \"cdc\".");
    }
  }

  /** As {@link #read}, for a before image: most changes need no more of it than the key. */
  void readKeyFirst(SpanParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      clear();
      present = true;
      fields.scanFor(key, parser, found, unread);
    } else {
      read(parser);
    }
  }

  /** Reads one member as a column, where a row's members stand among others. */
  Step member(String name) {
    Fields.Target target = fields.target(name);
    return parser -> {
      present = true;
      target.read(parser, found);
    };
  }

  /** The place for a column's value that is not a member of any object. */
  Span provide(int column) {
    present = true;
    return found.span(column);
  }

  void convertWith(JsonColumn[] readers) {
    columns = readers;
  }

  boolean isPresent() {
    return present;
  }

  Image orNone() {
    return present ? this : Image.NONE;
  }

  @Override
  public boolean has(int column) {
    return span(column).isSent() && !withholds(column);
  }

  @Override
  public boolean withholds(int column) {
    return hasPlaceholders && Placeholders.matches(span(column));
  }

  @Override
  public void copy(int column, InternalRow row, int ordinal) {
    columns[column].set(span(column), row, ordinal);
  }

  private Span span(int column) {
    if (unread.isSent() && !found.span(column).isSent()) {
      SpanParser parser = parsers.open(unread.bytes(), unread.from(), unread.to());
      try {
        parser.nextToken();
        read(parser);
      } catch (IOException e) {
        throw parser.malformed(e);
      }
    }
    return found.span(column);
  }
}
