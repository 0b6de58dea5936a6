package dev.sluice.formats.json;

import dev.sluice.conf.SourceConf;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.Message;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.Operation;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.Utf8;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** A stream of events, each a JSON object. */
public final class JsonSourceFormat implements SourceFormat {
  private static final long serialVersionUID = 1L;

  private final SourceConf source;
  private final StructType schema;
  private final ZoneId zone;

  public JsonSourceFormat(SourceConf source, StructType schema, ZoneId zone) {
    this.source = source;
    this.schema = schema;
    this.zone = zone;
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public MessageDecoder decoder(int[] columns) {
    return new Decoder(columns);
  }

  private final class Decoder implements MessageDecoder {
    private final Parsers parsers = new Parsers();
    private final Fields fields;
    private final Found found;
    private final JsonColumn[] columns;

    Decoder(int[] wanted) {
      fields =
          Fields.of(
              Arrays.stream(wanted).mapToObj(i -> schema.apply(i).name()).toArray(String[]::new));
      found = new Found(wanted.length);
      columns =
          Arrays.stream(wanted)
              .mapToObj(i -> new JsonColumn(schema.apply(i), zone, source.timestampUnit()))
              .toArray(JsonColumn[]::new);
    }

    @Override
    public void decode(Message message, DecodedRows rows) {
      byte[] json = message.value();
      if (json == null) {
        return;
      }
      found.clear();
      SpanParser parser = parsers.open(json, Utf8.start(json), json.length);
      try {
        parser.nextToken();
        parser.expectObject();
        fields.scan(parser, found);
        parser.expectEnd();
      } catch (IOException e) {
        throw parser.malformed(e);
      }
      InternalRow row = rows.add(Operation.EVENT);
      for (int i = 0; i < columns.length; i++) {
        columns[i].set(found.span(i), row, i);
      }
    }
  }
}
