package dev.sluice.formats.avro;

import static dev.sluice.formats.avro.Avros.json;
import static dev.sluice.formats.avro.Avros.rows;
import static dev.sluice.formats.avro.Avros.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.TrialInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GoldenGateAvroTest {
  private static final String HEARTBEAT = "dbus-db-heartbeat-monitor";

  @TempDir Path directory;

  private static String schema(String name) throws IOException {
    return Files.readString(sample("avro/ogg/" + name + ".avsc"));
  }

  private TrialInput input(String settings, String schema, String... lines) throws IOException {
    var source = Avros.source("'cdc':'ogg','schema':'0.avsc'," + settings, schema);
    Path file = Files.writeString(directory.resolve("in"), json(String.join("\n", lines)));
    return TrialInput.of(source, ZoneOffset.UTC, file);
  }

  private static String change(String operation, String images) {
    return "{'table':'T','op_type':'%s','op_ts':'','current_ts':'','pos':'','primary_keys':[],%s}"
        .formatted(operation, images);
  }

  private static List<String> values(TrialInput input, int count) {
    return rows(input.format(), input.messages().subList(0, count)).stream()
        .map(row -> row.values().toString())
        .toList();
  }

  @Test
  void tellsAMissingColumnFromANull() throws IOException {
    TrialInput input =
        input(
            "'key':['id'],'columns':'id bigint, ds_name string, packet string'",
            schema(HEARTBEAT),
            change("I", "'after':{'ID':'1','DS_NAME':'a'}"),
            change("U", "'before':{'ID':'1'},'after':{'ID':'1','PACKET':null}"),
            change("U", "'before':{'ID':'1','DS_NAME':'a'},'after':{'ID':'2'}"),
            change("D", "'before':{'ID':'2'}"),
            "{'topic.key':'3','topic.value':null}");

    assertThat(values(input, 5))
        .containsExactly(
            "[INSERT, 1, a, null]",
            "[UPDATE, 1, <absent>, null]",
            "[DELETE, 1, null, null]",
            "[INSERT, 2, a, <absent>]",
            "[DELETE, 2, null, null]",
            "[DELETE, 3, null, null]");
  }

  @ParameterizedTest
  @ValueSource(strings = {HEARTBEAT, "dbus-db-full-pull-requests", "dbus-meta-sync-event"})
  void leavesTheFlagsOutOfItsColumns(String name) throws IOException {
    List<Schema.Field> fields =
        Avros.schema(schema(name)).getField("after").schema().getTypes().get(1).getFields();
    String key = fields.get(0).name();

    TrialInput input =
        input("'key':['" + key + "']", schema(name), change("U", "'after':{'" + key + "':1}"));

    Map<String, Object> row = rows(input.format(), input.messages()).get(0);
    assertThat(input.format().schema().size()).isEqualTo(fields.size() / 2);
    assertThat(row.values()).filteredOn(Avros.ABSENT::equals).hasSize(fields.size() / 2 - 1);
  }

  @Test
  void readsTheRowFormUpToItsTruncate() throws IOException {
    TrialInput input =
        input(
            "'updates':'full','key':['cust_code','order_date','product_code','order_id'],"
                + "'columns':'cust_code string, order_date timestamp, product_code string,"
                + " order_id int, product_price decimal(8,2)'",
            schema("wasp-row-format"),
            Files.readString(sample("ogg/wasp-row-format.jsonl")));

    assertThat(values(input, 3))
        .containsExactly(
            "[INSERT, WILL, 1994-09-30T15:33:00Z, CAR, 144, 17520.00]",
            "[UPDATE, BILL, 1995-12-31T15:00:00Z, CAR, 765, 14000.00]",
            "[DELETE, DAVE, 1993-11-03T07:51:35Z, PLANE, 600, null]");
    assertThatThrownBy(() -> values(input, 4))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContaining("truncated");
  }

  @Test
  void mustBeToldWhatANullMeansWhereThereAreNoFlags() throws IOException {
    String schema = Files.readString(sample("original-job/composed.avsc"));
    String update = "{'table':'T','op_type':'U','after':{'uid':'u','grade':1}}";

    assertThat(values(input("'key':['uid'],'updates':'full'", schema, update), 1))
        .containsExactly("[UPDATE, null, 1, u]");
    assertThat(values(input("'key':['uid'],'updates':'partial'", schema, update), 1))
        .containsExactly("[UPDATE, <absent>, 1, u]");
    assertThatThrownBy(() -> input("'key':['uid']", schema, update))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining("\"updates\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"schema_hash", "schema_fingerprint"})
  void unwrapsOneTableOfTheGenericWrapper(String mark) throws IOException {
    boolean isHash = mark.equals("schema_hash");
    String text = schema("dbus-generic-wrapper").replace("schema_hash", mark);
    Schema wrapper = Avros.schema(isHash ? text : text.replace("\"int\"", "\"long\""));
    String table = schema(HEARTBEAT);
    byte[] payload =
        input("'key':['id']", table, change("I", "'after':{'ID':'1'}")).messages().get(0).value();
    var source =
        Avros.source(
            "'cdc':'ogg','schema':'0.avsc','writerSchemas':['1.avsc','2.avsc'],'key':['id'],"
                + "'cdcTable':'db_heartbeat_monitor','columns':'id int'",
            wrapper.toString(),
            table,
            schema("dbus-meta-sync-event"));
    SourceFormat feed = AvroSourceFormat.of(source, ZoneOffset.UTC);
    long fingerprint = SchemaNormalization.parsingFingerprint64(Avros.schema(table));
    byte[] named = Avros.encode(Schema.create(Schema.Type.STRING), "DBUS.DB_HEARTBEAT_MONITOR");
    // The payload starts with the table's name, which the trial line gave as T.
    ByteBuffer change = ByteBuffer.allocate(named.length + payload.length - 2);
    change.put(named).put(payload, 2, payload.length - 2).flip();

    var messages =
        List.of("DBUS.META_SYNC_EVENT", "DBUS.DB_HEARTBEAT_MONITOR").stream()
            .map(name -> {
              var record = new GenericData.Record(wrapper);
              record.put("table_name", name);
              record.put(mark, isHash ? (Object) 0 : (Object) fingerprint);
              record.put("payload", change);
              return PlainMessage.of(null, Avros.encode(wrapper, record));
            })
            .toList();

    assertThat(rows(feed, messages)).hasToString("[{op=INSERT, id=1}]");
  }
}
