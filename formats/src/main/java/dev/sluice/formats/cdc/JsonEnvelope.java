package dev.sluice.formats.cdc;

import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.conf.Names;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.Message;
import dev.sluice.core.MessageDecoder;
import dev.sluice.formats.Utf8;
import dev.sluice.formats.json.Members;
import dev.sluice.formats.json.Parsers;
import dev.sluice.formats.json.Span;
import dev.sluice.formats.json.SpanParser;
import java.io.IOException;
import java.util.Locale;

/** Reads a change in two steps: one pass notes where its parts lie, then they become rows. */
abstract class JsonEnvelope implements MessageDecoder {
  final ChangeRows changes;
  final JsonKey kafkaKey;
  final Span operation = new Span();
  final Span tableName = new Span();

  private final ChangeTable table;
  private final Span databaseName = new Span();
  private final Members<Step> members = new Members<>(this::member);
  private final Parsers parsers = new Parsers();

  JsonEnvelope(JsonTable json) {
    table = json.table();
    changes = json.changes();
    kafkaKey = new JsonKey(json);
  }

  /** Forgets the last message. */
  abstract void reset();

  /** How to read the envelope's member of this name. */
  abstract Step member(String name);

  /** Appends the rows of the message that was just read. */
  abstract void emit(DecodedRows rows);

  @Override
  public final void decode(Message message, DecodedRows rows) {
    kafkaKey.reset(message.key());
    byte[] value = message.value();
    if (value != null && read(value)) {
      emit(rows);
    } else {
      tombstone(rows);
    }
  }

  /** False for JSON's null, which is how some converters write a tombstone. */
  private boolean read(byte[] value) {
    operation.clear();
    databaseName.clear();
    tableName.clear();
    reset();
    SpanParser parser = parsers.open(value, Utf8.start(value), value.length);
    try {
      boolean present = parser.nextToken() != JsonToken.VALUE_NULL;
      if (present) {
        readMembers(parser);
      }
      parser.expectEnd();
      return present;
    } catch (IOException e) {
      throw parser.malformed(e);
    }
  }

  final void readMembers(SpanParser parser) throws IOException {
    parser.expectObject();
    Step.readAll(members, parser);
  }

  /** The members that Canal and Maxwell share. */
  final Step binlogMember(String name) {
    switch (name) {
      case "type":
        return parser -> parser.capture(operation);
      case "database":
        return parser -> parser.capture(databaseName);
      case "table":
        return parser -> parser.capture(tableName);
      default:
        return Step.SKIP;
    }
  }

  /** On a shared topic, a key that names no table might be another table's. */
  final void tombstone(DecodedRows rows) {
    if (table.readsEvents()) {
      return;
    }
    if (!table.sharesTopic()) {
      changes.tombstone(kafkaKey.ofTombstone(), rows);
    } else if (kafkaKey.namesTable()) {
      changes.tombstone(kafkaKey, rows);
    }
  }

  final boolean isOtherTable() {
    return table.sharesTopic() && !table.isNamed(text(databaseName), "", text(tableName));
  }

  final boolean isOtherTable(Span database, Span schema, Span name) {
    return table.sharesTopic() && !table.isNamed(text(database), text(schema), text(name));
  }

  final String text(Span value) {
    return value.text(parsers);
  }

  /** The operation in lower case. {@code member} names it in the message if there is none. */
  final String operation(String member) {
    if (!operation.hasValue()) {
      throw new BadRecordException(
          "The message has no \""
              + member
              + "\", so it is not a change in the envelope \""
              + Names.word(table.cdc())
              + "\". Check the source's \"cdc\", and that the connector does not unwrap changes.");
    }
    return text(operation).toLowerCase(Locale.ROOT);
  }
}
