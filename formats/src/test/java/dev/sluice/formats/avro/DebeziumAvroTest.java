package dev.sluice.formats.avro;

import static dev.sluice.formats.avro.Avros.confluent;
import static dev.sluice.formats.avro.Avros.encode;
import static dev.sluice.formats.avro.Avros.hex;
import static dev.sluice.formats.avro.Avros.json;
import static dev.sluice.formats.avro.Avros.rows;
import static dev.sluice.formats.avro.Avros.sample;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.Operation;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DebeziumAvroTest {
  private static final String TEXT = "{'name':'v','type':['null','string']}";
  private static final String BY_ID = "'schema':'0.avsc','key':['id']";

  static String envelope(String fields) {
    return json(
        """
        {'type':'record','name':'Envelope','fields':[
          {'name':'before','type':['null',
            {'type':'record','name':'Value','fields':[{'name':'id','type':'int'},%s]}]},
          {'name':'after','type':['null','Value']},
          {'name':'source','type':{'type':'record','name':'Source','fields':[
            {'name':'db','type':'string'},{'name':'table','type':'string'}]}},
          {'name':'op','type':'string'}]}\
        """
            .formatted(fields));
  }

  private static byte[] change(String schema, String op, String before, String after) {
    return encode(
        schema,
        "{'before':%s,'after':%s,'source':{'db':'shop','table':'orders'},'op':'%s'}"
            .formatted(image(before), image(after), op));
  }

  private static String image(String fields) {
    return fields == null ? "null" : "{'Value':{" + fields + "}}";
  }

  private static SourceFormat feed(String settings, String... schemas) {
    var source = Avros.source("'cdc':'debezium'," + settings, schemas);
    return SerializationUtils.roundtrip(AvroSourceFormat.of(source, ZoneId.of("Asia/Tokyo")));
  }

  private static String decoded(SourceFormat feed, byte[] key, byte[] value) {
    return rows(feed, List.of(PlainMessage.of(key, value))).toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"compact", "non-compact"})
  void replaysRisingWavesTopicsToTwoRows(String topic) throws IOException {
    List<String> lines =
        Files.readAllLines(sample("avro/debezium/risingwave-orders-" + topic + ".txt"));
    String[] schemas = lines.get(0).split("\\^");
    List<PlainMessage> messages = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] parts = line.split("\\^");
      byte[] value = parts.length == 1 ? null : confluent(2, encode(schemas[1], parts[1]));
      messages.add(PlainMessage.of(confluent(1, encode(schemas[0], parts[0])), value));
    }
    Map<Object, String> table = new TreeMap<>();
    try (LoopbackRegistry registry = LoopbackRegistry.plain()) {
      registry.schema(1, schemas[0]);
      registry.schema(2, schemas[1]);
      registry.answer("GET /subjects/in-value/versions/latest", 200, Map.of("schema", schemas[1]));
      SourceFormat feed = feed("'key':['order_id'],'registry':{'url':'" + registry.url() + "'}");
      for (Map<String, Object> row : rows(feed, messages)) {
        boolean isGone = row.remove("op") == Operation.DELETE;
        table.compute(row.get("order_id"), (key, old) -> isGone ? null : row.values().toString());
      }
    }

    assertThat(table.values())
        .containsExactly(
            "[2, 1558430840001, Alice, null, 2, 1]", "[3, 1558430840002, Alice, null, 2, 1]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "flink|struct<id:bigint,name:string,description:string,weight:double>",
        "risingwave|struct<id:int,first_name:string,last_name:string,email:string>"
      })
  void takesItsColumnsFromTheRowImage(String origin, String columns) throws IOException {
    String schema = Files.readString(sample("avro/debezium/" + origin + "-envelope.avsc"));

    assertThat(feed(BY_ID, schema).schema().catalogString()).isEqualTo(columns);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'int','connect.name':'io.debezium.time.Date'|19439||2023-03-23
          'long','connect.name':'io.debezium.time.MicroTime'|3723000004||01:02:03.000004
          'long','connect.name':'io.debezium.time.Timestamp'|1||1969-12-31T15:00:00.001Z
          'long','connect.name':'io.debezium.time.MicroTimestamp'|1|bigint|1
          'string','connect.name':'io.debezium.time.ZonedTimestamp'|'2023-01-01T01:00:00+01:00'||2023-01-01T00:00:00Z
          'bytes','connect.name':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'2'}|'09'||123.45
          'bytes','connect.name':'org.apache.kafka.connect.data.Decimal','logicalType':'decimal','precision':64,'scale':2|'09'|decimal(9,3)|123.450
          'record','name':'io.debezium.data.VariableScaleDecimal','fields':[{'name':'scale','type':'int'},{'name':'value','type':'bytes'}]|{'scale':1,'value':'09'}||1234.5
          'record','name':'io.debezium.data.VariableScaleDecimal','fields':[{'name':'scale','type':'int'},{'name':'value','type':'bytes'}]|{'scale':1,'value':'09'}|decimal(9,2)|1234.50
          'string'|'__debezium_unavailable_value'|int|<absent>
          'bytes'|'__debezium_unavailable_value'||<absent>
          'array','items':'string'|['__debezium_unavailable_value']||<absent>
          'map','values':'string'|{'__debezium_unavailable_value':''}||<absent>
          """)
  void readsLogicalTypesAndPlaceholders(String type, String sent, String declared, String value) {
    String schema = envelope("{'name':'v','type':{'type':" + type + "}}");
    String columns = declared == null ? "" : ",'columns':'id int, v " + declared + "'";
    byte[] update = change(schema, "u", null, "'id':1,'v':" + sent);

    assertThat(decoded(feed(BY_ID + columns, schema), null, update))
        .isEqualTo("[{op=UPDATE, id=1, v=" + value + "}]");
  }

  @Test
  void followsAKeyChangeAsATableOrAsEvents() {
    String schema = envelope(TEXT);
    byte[] move = change(schema, "u", "'id':1,'v':null", "'id':2,'v':{'string':'b'}");
    byte[] edit = change(schema, "u", "'id':2,'v':{'string':'b'}", "'id':2,'v':null");
    SourceFormat events = feed(BY_ID + ",'changes':'events'", schema);

    assertThat(decoded(feed(BY_ID, schema), null, move))
        .isEqualTo("[{op=DELETE, id=1, v=null}, {op=INSERT, id=2, v=b}]");
    assertThat(decoded(events, null, edit))
        .isEqualTo("[{id=2, v=null, op_type=U, before.id=2, before.v=b}]");
    assertThat(decoded(events, hex("02"), null)).isEqualTo("[]");
  }

  @Test
  void deletesByAnAvroOrJsonKey() {
    String schema = envelope(TEXT);
    SourceFormat feed = feed(BY_ID, schema);
    String deleted = "[{op=DELETE, id=24, v=null}]";

    assertThat(decoded(feed, hex("30"), null)).isEqualTo(deleted);
    assertThat(decoded(feed, json("{'id':24}").getBytes(UTF_8), null)).isEqualTo(deleted);
    assertThat(decoded(feed, hex("30"), change(schema, "d", null, null))).isEqualTo(deleted);
    assertThatThrownBy(() -> decoded(feed, null, change(schema, "d", null, null)))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContaining("REPLICA IDENTITY");
  }

  @Test
  void neverGuessesTheOrderOfACompositeKey() {
    String schema = envelope("{'name':'line','type':'int'}");
    String key =
        Avros.record("{'name':'line','type':'int'},{'name':'id','type':'int'}").replace("R", "Key");
    String settings = "'schema':'0.avsc','key':['id','line']";

    assertThat(
            decoded(feed(settings + ",'writerSchemas':['1.avsc']", schema, key), hex("0204"), null))
        .isEqualTo("[{op=DELETE, id=2, line=1}]");
    assertThatThrownBy(() -> decoded(feed(settings, schema), hex("0204"), null))
        .hasMessageContaining("writerSchemas");
  }

  @Test
  void readsOneTableOfASharedTopicAcrossItsVersions() throws IOException {
    String old = envelope("{'name':'was','type':'string'}");
    String current =
        envelope(
            "{'name':'v','type':'string','aliases':['was']},{'name':'n','type':'int','default':5}");
    String other = envelope("{'name':'v','type':'double'}");
    String key = Avros.record("{'name':'id','type':'int'}");
    try (LoopbackRegistry registry = LoopbackRegistry.plain()) {
      registry.schema(1, old);
      registry.schema(2, other);
      registry.schema(3, Avros.record("{'name':'ts_ms','type':'long'}").replace("R", "Heartbeat"));
      registry.schema(4, key.replace("R", "server.shop.orders.Key"));
      registry.schema(5, key.replace("R", "server.shop.users.Key"));
      String settings = ",'cdcTable':'shop.orders','registry':{'url':'" + registry.url() + "'}";
      String user = "{'before':null,'after':null,'source':{'db':'shop','table':'users'},'op':'t'}";
      var messages =
          List.of(
              PlainMessage.of(null, confluent(1, change(old, "r", null, "'id':1,'was':'a'"))),
              PlainMessage.of(null, confluent(2, encode(other, user))),
              PlainMessage.of(null, confluent(3, hex("02"))),
              PlainMessage.of(confluent(5, hex("02")), null),
              PlainMessage.of(confluent(4, hex("04")), null));

      assertThat(rows(feed(BY_ID + settings, current), messages))
          .hasToString("[{op=INSERT, id=1, v=a, n=5}, {op=DELETE, id=2, v=null, n=null}]");

      registry.calls.clear();
      SourceFormat declared = feed("'key':['id'],'columns':'id bigint, WAS string'" + settings);
      assertThat(registry.calls).isEmpty();
      assertThat(rows(declared, messages.subList(0, 1))).hasToString("[{op=INSERT, id=1, WAS=a}]");
    }
  }

  @Test
  void refusesWhatIsNoChangeToARow() {
    String schema = envelope(TEXT);

    assertThatThrownBy(() -> decoded(feed(BY_ID, schema), null, change(schema, "t", null, null)))
        .hasMessageContaining("truncated");
    assertThatThrownBy(() -> decoded(feed(BY_ID, schema), null, change(schema, "x", null, null)))
        .hasMessageContaining("Unknown operation 'x'");
    assertThatThrownBy(() -> feed(BY_ID, Avros.record(TEXT)))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining("not a Debezium change");
  }
}
