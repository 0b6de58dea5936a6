package dev.sluice.formats.cdc;

import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import dev.sluice.formats.json.Fields;
import dev.sluice.formats.json.Span;
import dev.sluice.formats.json.SpanParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Canal's flat message: a statement's rows in {@code data}, their former values in {@code old}. */
final class CanalJson extends JsonEnvelope {
  private static final int MAX_ROWS = 100_000;
  private static final int MAX_VALUES = 1_000_000;

  private final Rows data;
  private final Rows old;
  private final Span isDdl = new Span();

  CanalJson(JsonTable json) {
    super(json);
    data = new Rows(json);
    old = new Rows(json);
  }

  @Override
  void reset() {
    data.size = 0;
    old.size = 0;
    isDdl.clear();
  }

  @Override
  Step member(String name) {
    switch (name) {
      case "data":
        return data::read;
      case "old":
        return old::read;
      case "isDdl":
        return parser -> parser.capture(isDdl);
      default:
        return binlogMember(name);
    }
  }

  @Override
  void emit(DecodedRows rows) {
    String type = operation("type");
    if (isNotice(type) || isOtherTable()) {
      return;
    }
    switch (type) {
      case "insert":
      case "init":
        data.required().forEach(row -> changes.insert(row.orNone(), Image.NONE, rows));
        break;
      case "update":
        update(rows);
        break;
      case "delete":
        data.required().forEach(row -> changes.delete(row, Image.NONE, rows));
        break;
      case "truncate":
        throw ChangeRows.truncated();
      default:
        throw ChangeRows.unknownOperation(operation.excerpt());
    }
  }

  private boolean isNotice(String type) {
    switch (type) {
      case "query":
      case "gtid":
      case "xacommit":
      case "xarollback":
      case "mheartbeat":
      case "tidb_watermark":
        return true;
      default:
        return !type.equals("truncate") && data.size == 0 && text(isDdl).equals("true");
    }
  }

  private void update(DecodedRows rows) {
    if (old.size != 0 && old.size != data.size) {
      throw new BadRecordException(
          "The update has " + data.size + " rows in \"data\" but " + old.size + " in \"old\"");
    }
    List<Image> befores = new ArrayList<>();
    List<Image> afters = new ArrayList<>();
    for (JsonImage row : data.required()) {
      befores.add(old.size == 0 ? row : old.images.get(afters.size()).or(row));
      afters.add(row.orNone());
    }
    changes.update(befores, afters, rows);
  }

  /** An array of rows. The images are reused. */
  private static final class Rows {
    private final JsonTable json;
    private final Fields fields;
    private final int limit;
    private final List<JsonImage> images = new ArrayList<>();
    private int size;

    Rows(JsonTable json) {
      this.json = json;
      this.fields = json.fields();
      this.limit = Math.min(MAX_ROWS, MAX_VALUES / json.declared().length);
    }

    void read(SpanParser parser) throws IOException {
      size = 0;
      if (parser.currentToken() != JsonToken.START_ARRAY) {
        parser.skipChildren();
        return;
      }
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        if (size == limit) {
          throw new BadRecordException(
              "The message holds more than the limit of " + limit + " rows");
        }
        if (size == images.size()) {
          images.add(new JsonImage(json, fields));
        }
        images.get(size++).read(parser);
      }
    }

    List<JsonImage> required() {
      if (size == 0) {
        throw new BadRecordException(
            "The change has no array of rows in \"data\". Check the source's \"cdc\".");
      }
      return images.subList(0, size);
    }
  }
}
