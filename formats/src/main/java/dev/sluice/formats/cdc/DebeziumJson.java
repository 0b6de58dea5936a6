package dev.sluice.formats.cdc;

import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.core.DecodedRows;
import dev.sluice.formats.json.Fields;
import dev.sluice.formats.json.Found;
import dev.sluice.formats.json.JsonColumn;
import dev.sluice.formats.json.Span;
import dev.sluice.formats.json.SpanParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Debezium's envelope, with or without Kafka Connect's {@code schema} and {@code payload}. */
final class DebeziumJson extends JsonEnvelope {
  private final JsonColumn[] declared;
  private final JsonImage before;
  private final JsonImage after;
  private final ConnectSchemas schemas;
  private final boolean sharesTopic;
  private final boolean needsWholeBefore;
  private final Fields sourceFields = Fields.of("db", "schema", "table");
  private final Found source = new Found(3);
  private final Span status = new Span();
  private ConnectSchemas.@Nullable Schema schema;
  private boolean nullPayload;
  private boolean hasDdl;
  private boolean hasTime;
  private boolean hasOthers;

  DebeziumJson(JsonTable json) {
    super(json);
    declared = json.declared();
    before = new JsonImage(json);
    after = new JsonImage(json);
    schemas = ConnectSchemas.ofEnvelopes(json);
    needsWholeBefore = json.table().readsEvents();
    sharesTopic = json.table().sharesTopic();
  }

  @Override
  void reset() {
    before.clear();
    after.clear();
    source.clear();
    status.clear();
    schema = null;
    nullPayload = false;
    hasDdl = false;
    hasTime = false;
    hasOthers = false;
  }

  @Override
  Step member(String name) {
    switch (name) {
      case "schema":
        return parser -> schema = schemas.read(parser);
      case "payload":
        return this::readPayload;
      case "before":
        return needsWholeBefore ? before::read : before::readKeyFirst;
      case "after":
        return after::read;
      case "op":
        return parser -> parser.capture(operation);
      case "source":
        return sharesTopic ? this::readSource : SpanParser::skipUnread;
      case "status":
        return parser -> parser.capture(status);
      case "ddl":
      case "tableChanges":
        return skipNoting(() -> hasDdl = true);
      case "ts_ms":
      case "ts_us":
      case "ts_ns":
        return skipNoting(() -> hasTime = true);
      default:
        return skipNoting(() -> hasOthers = true);
    }
  }

  private static Step skipNoting(Runnable note) {
    return parser -> {
      note.run();
      parser.skipChildren();
    };
  }

  private void readPayload(SpanParser parser) throws IOException {
    nullPayload = parser.currentToken() == JsonToken.VALUE_NULL;
    if (!nullPayload) {
      readMembers(parser);
    }
  }

  private void readSource(SpanParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      sourceFields.scan(parser, source);
    } else {
      parser.skipChildren();
    }
  }

  @Override
  void emit(DecodedRows rows) {
    if (!operation.hasValue() && !before.isPresent() && !after.isPresent()) {
      if (nullPayload && !hasOthers) {
        tombstone(rows);
        return;
      }
      if (isNotice()) {
        return;
      }
    }
    String op = operation("op");
    if (!op.equals("m") && !isOtherTable(source.span(0), source.span(1), source.span(2))) {
      emit(op, rows);
    }
  }

  /** A schema change, a heartbeat, or a transaction's begin or end. */
  private boolean isNotice() {
    if (status.isSent()) {
      return text(status).equals("BEGIN") || text(status).equals("END");
    }
    return hasDdl || (hasTime && !hasOthers);
  }

  private void emit(String op, DecodedRows rows) {
    JsonColumn[] columns = schema == null ? declared : schema.columns;
    before.convertWith(columns);
    after.convertWith(columns);
    kafkaKey.convertWith(columns);
    switch (op) {
      case "c":
      case "r":
        changes.insert(after.orNone(), kafkaKey, rows);
        break;
      case "u":
        changes.update(before.orNone(), after.orNone(), kafkaKey, rows);
        break;
      case "d":
        changes.delete(before.orNone(), kafkaKey, rows);
        break;
      case "t":
        throw ChangeRows.truncated();
      default:
        throw ChangeRows.unknownOperation(operation.excerpt());
    }
  }
}
