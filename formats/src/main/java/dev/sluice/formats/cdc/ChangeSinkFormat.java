package dev.sluice.formats.cdc;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.conf.Cdc;
import dev.sluice.core.Operation;
import dev.sluice.core.RowEncoder;
import dev.sluice.core.SinkFormat;
import dev.sluice.formats.json.JsonOutput;
import dev.sluice.formats.json.JsonRowWriter;
import dev.sluice.formats.json.JsonValueWriter;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.types.StructType;

/** Writes rows as changes, in the JSON envelope of a capture tool. */
public final class ChangeSinkFormat implements SinkFormat {
  private static final long serialVersionUID = 1L;
  private static final String DATABASE = "sluice";
  private static final DateTimeFormatter OGG_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  /** What a message does, in each tool's word. */
  private enum Change {
    INSERT("c", "I", "insert"),
    UPDATE("u", "U", "update"),
    DELETE("d", "D", "delete");

    final String debezium;
    final String ogg;
    final String maxwell;

    Change(String debezium, String ogg, String maxwell) {
      this.debezium = debezium;
      this.ogg = ogg;
      this.maxwell = maxwell;
    }
  }

  private final Cdc envelope;
  private final String table;
  private final String[] key;
  private final int width;
  private final BitSet outsideKey = new BitSet();
  private final JsonRowWriter rows;
  private final ZoneId zone;

  private ChangeSinkFormat(
      Cdc envelope, String table, StructType columns, List<String> keyColumns, ZoneId zone) {
    this.envelope = envelope;
    this.table = table;
    this.key = keyColumns.toArray(new String[0]);
    this.width = columns.size();
    this.rows =
        JsonRowWriter.of(
            columns,
            type ->
                envelope == Cdc.CANAL
                    ? new CanalValueWriter(type, zone)
                    : JsonValueWriter.of(type, zone));
    this.zone = zone;
    for (int i = 0; i < width; i++) {
      outsideKey.set(i, key.length > 0 && !keyColumns.contains(columns.apply(i).name()));
    }
  }

  /** A delete carries only {@code keyColumns}, or the whole row if there are none. */
  public static SinkFormat of(
      Cdc envelope, String table, StructType columns, List<String> keyColumns, ZoneId zone) {
    return new ChangeSinkFormat(envelope, table, columns, keyColumns, zone);
  }

  @Override
  public RowEncoder encoder() {
    JsonOutput output = new JsonOutput();
    return (row, operation, absent, timestamp) -> {
      Change change = change(operation, absent);
      BitSet leftOut = change == Change.DELETE && key.length > 0 ? outsideKey : absent;
      return output.bytes(
          json -> write(json, change, image -> rows.write(image, row, leftOut), timestamp));
    };
  }

  /** Only in an update does a column that is left out keep its value; an insert makes it null. */
  private Change change(Operation operation, BitSet absent) {
    if (operation.removes()) {
      return Change.DELETE;
    }
    boolean partial = absent.previousSetBit(width - 1) >= 0;
    return operation == Operation.UPDATE || partial ? Change.UPDATE : Change.INSERT;
  }

  private void write(JsonGenerator json, Change change, JsonOutput.Content image, long millis)
      throws IOException {
    json.writeStartObject();
    switch (envelope) {
      case DEBEZIUM:
        debezium(json, change, image, millis);
        break;
      case OGG:
        goldenGate(json, change, image, millis);
        break;
      case CANAL:
        canal(json, change, image, millis);
        break;
      default:
        maxwell(json, change, image, millis);
    }
    json.writeEndObject();
  }

  private void debezium(JsonGenerator json, Change change, JsonOutput.Content image, long millis)
      throws IOException {
    beforeAndAfter(json, change, image);
    json.writeObjectFieldStart("source");
    json.writeStringField("db", DATABASE);
    json.writeStringField("table", table);
    json.writeNumberField("ts_ms", millis);
    json.writeEndObject();
    json.writeStringField("op", change.debezium);
    json.writeNumberField("ts_ms", millis);
  }

  private void goldenGate(JsonGenerator json, Change change, JsonOutput.Content image, long millis)
      throws IOException {
    json.writeStringField("table", table);
    json.writeStringField("op_type", change.ogg);
    json.writeStringField("op_ts", OGG_TIME.format(Instant.ofEpochMilli(millis).atZone(zone)));
    keyNames(json, "primary_keys");
    beforeAndAfter(json, change, image);
  }

  private void canal(JsonGenerator json, Change change, JsonOutput.Content image, long millis)
      throws IOException {
    json.writeStringField("database", DATABASE);
    json.writeStringField("table", table);
    json.writeStringField("type", change.name());
    json.writeBooleanField("isDdl", false);
    json.writeNumberField("es", millis);
    json.writeNumberField("ts", millis);
    keyNames(json, "pkNames");
    json.writeArrayFieldStart("data");
    image.writeTo(json);
    json.writeEndArray();
    json.writeNullField("old");
  }

  private void maxwell(JsonGenerator json, Change change, JsonOutput.Content image, long millis)
      throws IOException {
    json.writeStringField("database", DATABASE);
    json.writeStringField("table", table);
    json.writeStringField("type", change.maxwell);
    json.writeNumberField("ts", Math.floorDiv(millis, 1000L));
    keyNames(json, "primary_key_columns");
    json.writeFieldName("data");
    image.writeTo(json);
  }

  private static void beforeAndAfter(JsonGenerator json, Change change, JsonOutput.Content image)
      throws IOException {
    if (change == Change.DELETE) {
      json.writeFieldName("before");
      image.writeTo(json);
      json.writeNullField("after");
    } else {
      json.writeNullField("before");
      json.writeFieldName("after");
      image.writeTo(json);
    }
  }

  private void keyNames(JsonGenerator json, String field) throws IOException {
    json.writeFieldName(field);
    json.writeArray(key, 0, key.length);
  }
}
