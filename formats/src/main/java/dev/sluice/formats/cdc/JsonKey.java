package dev.sluice.formats.cdc;

import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.conf.Cdc;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Columns;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.json.JsonColumn;
import dev.sluice.formats.json.Members;
import dev.sluice.formats.json.Parsers;
import dev.sluice.formats.json.Span;
import dev.sluice.formats.json.SpanParser;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * A message's Kafka key, parsed only if it is asked for: an object of the key's columns, bare, in
 * Kafka Connect's wrapper, or with Maxwell's {@code pk.} prefix. Any other key has no columns.
 */
final class JsonKey implements Image {
  private static final String MAXWELL_PREFIX = "pk.";
  private static final Pattern ONE_VALUE = Pattern.compile("[^\\p{Cc}{\\[]+");

  private final JsonTable json;
  private final JsonImage image;
  private final ConnectSchemas schemas;
  private final Parsers parsers = new Parsers();
  private final Members<Step> members = new Members<>(this::member);
  private final Span database = new Span();
  private final Span table = new Span();
  private ConnectSchemas.@Nullable Schema schema;
  private byte @Nullable [] unread;

  JsonKey(JsonTable json) {
    this.json = json;
    this.image = new JsonImage(json);
    this.schemas = ConnectSchemas.ofKeys(json);
  }

  void reset(byte @Nullable [] key) {
    unread = key;
    schema = null;
    image.clear();
    image.convertWith(json.declared());
    database.clear();
    table.clear();
  }

  /** Gives the readers to use unless the key has a schema of its own. */
  void convertWith(JsonColumn[] readers) {
    image.convertWith(readers);
  }

  /** As a tombstone's key, which is the row's identity, so it may also be one bare value. */
  Image ofTombstone() {
    byte[] key = unread;
    int[] columns = json.table().key();
    if (key != null && columns.length == 1) {
      String text = Utf8.decode(key, 0, key.length);
      if (ONE_VALUE.matcher(text).matches()) {
        unread = null;
        provide(image.provide(columns[0]), key, text);
      }
    }
    return this;
  }

  private void provide(Span value, byte[] key, String text) {
    SpanParser parser = parsers.open(key, 0, key.length);
    try {
      if (parser.nextToken() != null) {
        parser.capture(value);
        parser.expectEnd();
      }
    } catch (IOException | BadRecordException notJson) {
      value.set(Span.Kind.PLAIN_STRING, text);
    }
  }

  /** Whether the key says that it belongs to the source's table. */
  boolean namesTable() {
    parse();
    String name = table.text(parsers);
    if (name.isEmpty() && schema != null && schema.name.endsWith(".Key")) {
      name = schema.name.substring(0, schema.name.lastIndexOf('.'));
    }
    return !name.isEmpty() && json.table().isNamed(database.text(parsers), "", name);
  }

  @Override
  public boolean has(int column) {
    parse();
    return image.has(column);
  }

  @Override
  public void copy(int column, InternalRow row, int ordinal) {
    image.copy(column, row, ordinal);
  }

  private void parse() {
    byte[] key = unread;
    if (key == null) {
      return;
    }
    unread = null;
    SpanParser parser = parsers.open(key, Utf8.start(key), key.length);
    try {
      parser.nextToken();
      parser.expectObject();
      Step.readAll(members, parser);
      parser.expectEnd();
    } catch (IOException | BadRecordException notJson) {
      reset(null);
    }
    if (schema != null) {
      image.convertWith(schema.columns);
    }
  }

  private Step member(String name) {
    boolean prefixed = name.startsWith(MAXWELL_PREFIX);
    Step column = image.member(prefixed ? name.substring(MAXWELL_PREFIX.length()) : name);
    switch (name) {
      case "schema":
        return ifObject(parser -> schema = schemas.read(parser), column);
      case "payload":
        return ifObject(parser -> Step.readAll(members, parser), column);
      case "database":
        return isColumn(name) ? column : parser -> parser.capture(database);
      case "table":
      case "__dbz__physicalTableIdentifier":
        return isColumn(name) ? column : parser -> parser.capture(table);
      default:
        return column;
    }
  }

  private boolean isColumn(String name) {
    return json.table().cdc() != Cdc.MAXWELL
        && Columns.find(json.table().columns(), name).isPresent();
  }

  private static Step ifObject(Step object, Step other) {
    return parser ->
        (parser.currentToken() == JsonToken.START_OBJECT ? object : other).read(parser);
  }
}
