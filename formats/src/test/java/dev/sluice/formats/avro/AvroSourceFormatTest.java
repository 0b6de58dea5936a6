package dev.sluice.formats.avro;

import static dev.sluice.formats.avro.Avros.encode;
import static dev.sluice.formats.avro.Avros.evolving;
import static dev.sluice.formats.avro.Avros.format;
import static dev.sluice.formats.avro.Avros.hex;
import static dev.sluice.formats.avro.Avros.oneField;
import static dev.sluice.formats.avro.Avros.record;
import static dev.sluice.formats.avro.Avros.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroSourceFormatTest {
  @Test
  void readsDottedColumnsDespiteInvalidDefaults() throws IOException {
    String schema = Files.readString(Avros.sample("original-job/composed.avsc"));
    byte[] message = hex("0274 0249 00 02 00026e 000e 02");

    assertThat(row(SerializationUtils.roundtrip(format(schema)), message))
        .hasToString(
            "{table=t, op_type=I, before.nick=null, before.grade=null, before.uid=null,"
                + " after.nick=n, after.grade=7, after.uid=null}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'int','logicalType':'date'|01|date|1969-12-31
          'int','logicalType':'time-millis'|d20f|string|00:00:01.001
          'long','logicalType':'time-micros'|d20f|string|00:00:00.001001
          'long','logicalType':'timestamp-millis'|01|timestamp|1969-12-31T23:59:59.999Z
          'long','logicalType':'timestamp-micros'|02|timestamp|1970-01-01T00:00:00.000001Z
          'long','logicalType':'timestamp-nanos'|01|timestamp|1969-12-31T23:59:59.999999Z
          'long','logicalType':'local-timestamp-millis'|02|timestamp|1969-12-31T15:00:00.001Z
          'long','logicalType':'local-timestamp-micros'|02|timestamp|1969-12-31T15:00:00.000001Z
          'long','logicalType':'unheard-of'|02|bigint|1
          'string','logicalType':'date'|0261|string|a
          'bytes','logicalType':'decimal','precision':4,'scale':2|04fb2e|decimal(4,2)|-12.34
          'bytes','logicalType':'decimal','precision':64,'scale':2|04fb2e|string|-12.34
          'bytes','logicalType':'decimal','precision':1,'scale':2|0201|binary|0x01
          'bytes','logicalType':'big-decimal'|08 04fb2e 06|string|-1.234
          'fixed','name':'D','size':12,'logicalType':'duration'|01000000 02000000 bc0b0000|string|P1M2DT3.004S
          'fixed','name':'U','size':16,'logicalType':'uuid'|000102030405060708090a0b0c0d0e0f|string|00010203-0405-0607-0809-0a0b0c0d0e0f
          """)
  void mapsLogicalTypes(String type, String bytes, String sqlType, String value) {
    var source = Avros.source("'schema':'0.avsc'", oneField("{'type':" + type + "}"));
    SourceFormat format = AvroSourceFormat.of(source, ZoneId.of("Asia/Tokyo"));

    assertThat(format.schema().fields()[0].dataType().simpleString()).isEqualTo(sqlType);
    assertThat(row(format, hex(bytes)).get("f")).hasToString(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'string'|feffffff0f|claims 2147483647 bytes, but 0 are left
          'bytes'|01|claims -1 bytes
          'int'|8080808010|does not fit an int
          'long'|ffffffffffffffffff7f|longer than 64 bits
          'long'|80|ends too early
          'double'|00000000|ends too early
          'boolean'|02|not a boolean
          ['null','int']|04|branch or symbol 2
          {'type':'array','items':'null'}|feffffff0f|claims 2147483647 items
          {'type':'map','values':'int'}|ffffffffffffffffff01 00|more than the message can hold
          {'type':'int','logicalType':'date'}|feffffff0f|outside the years
          {'type':'int','logicalType':'time-millis'}|01|not a time of day
          {'type':'long','logicalType':'timestamp-millis'}|feffffffffffffffff01|outside the years
          {'type':'bytes','logicalType':'decimal','precision':2}|0264|100 does not fit decimal(2,0)
          {'type':'bytes','logicalType':'decimal','precision':2}|00|1 to 1024 bytes
          """)
  void namesTheFieldOfAnUnfitValue(String type, String bytes, String reason) {
    assertThatThrownBy(() -> row(format(oneField(type)), hex(bytes)))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContainingAll("field 'f'", reason);
  }

  @Test
  void readsATopLevelThatIsNoRecord() {
    assertThat(row(format("\"string\""), hex("0261"))).hasToString("{value=a}");
    assertThat(row(format("[\"int\",\"string\"]"), hex("020261")))
        .hasToString("{value.int=null, value.string=a}");
  }

  @Test
  void appendsNoRowForANullValue() {
    assertThat(Avros.rows(format(oneField("'int'")), List.of(PlainMessage.of(null, null))))
        .isEmpty();
  }

  @Test
  void pointsOutAFrameThatWasNotConfigured() {
    SourceFormat format = format(oneField("'string'"));

    assertThatThrownBy(() -> row(format, Avros.confluent(42, hex("0261"))))
        .hasMessageContainingAll("6 bytes are left", "Confluent header (schema id 42)", "registry");
    assertThatThrownBy(() -> row(format, hex("c301 0000000000000000 0261")))
        .hasMessageContaining("single-object");
  }

  @Test
  void givesRecursionAsJsonUpToTheDepthLimit() {
    SourceFormat format = format(record("{'name':'next','type':['null','R']}"));

    assertThat(row(format, hex("020200"))).hasToString("{next={\"next\": {\"next\": null}}}");
    assertThat(row(format, hex("02".repeat(490) + "00")).get("next")).asString().contains("null");
    assertThatThrownBy(() -> row(format, hex("02".repeat(100_000) + "00")))
        .hasMessageContaining("nested more than 500 levels");
  }

  @Test
  void refusesSchemasThatAreBrokenOrPastTheLimits() {
    String doubling = "'int'";
    for (int i = 0; i < 40; i++) {
      doubling =
          "{'type':'record','name':'T%d','fields':[{'name':'a','type':%s},{'name':'b','type':'%s'}]}"
              .formatted(i, doubling, i == 0 ? "int" : "T" + (i - 1));
    }
    assertRefused(doubling, "more than 100000 fields");
    assertRefused("{'type':'array','items':".repeat(200) + "'int'" + "}".repeat(200), "100 levels");
    assertRefused("{\n'type' 'int'}", "not JSON on line 2");
    assertRefused(oneField("'Nope'"), "Nope");
  }

  private static void assertRefused(String schema, String reason) {
    assertThatThrownBy(() -> format(Avros.json(schema)))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void usesInvalidDefaultsAsTheyWereMeant() {
    String reader =
        record(
            """
            {'name':'a','type':['null','long'],'default':'null'},
            {'name':'b','type':['null','string'],'default':'null'},
            {'name':'c','type':['null','int'],'default':5},
            {'name':'f','type':'double','default':''}\
            """);

    assertThat(row(evolving(oneField("'int'"), reader), hex("02")))
        .hasToString("{a=null, b=null, c=5, f=1.0}");
  }

  @Test
  void keepsTheWritersUnitAndScale() {
    String millis = oneField("{'type':'long','logicalType':'timestamp-millis'}");
    String cents = oneField("{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}");

    assertThat(row(evolving(millis, millis.replace("millis", "micros")), hex("02")))
        .hasToString("{f=1970-01-01T00:00:00.001Z}");
    assertThat(row(evolving(cents, cents.replace(":2", ":3")), hex("0265")))
        .hasToString("{f=1.010}");
    assertThatThrownBy(() -> row(evolving(cents, cents.replace(":2", ":1")), hex("0265")))
        .hasMessageContaining("1.01 does not fit decimal(9,1)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'long'|'int'|02|written as long, which the job's schema cannot read as int
          ['null','int']|'int'|00|written as null
          {'type':'int','logicalType':'date'}|{'type':'long','logicalType':'timestamp-millis'}|02|written as date
          {'type':'enum','name':'E','symbols':['A','B']}|{'type':'enum','name':'E','symbols':['A']}|02|no symbol B
          """)
  void namesAnIncompatibleField(String written, String wanted, String bytes, String reason) {
    assertThatThrownBy(() -> row(evolving(oneField(written), oneField(wanted)), hex(bytes)))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContainingAll("field 'f'", reason);
  }

  @Test
  void missesAFieldWithNoDefaultOnlyWhereItIsUsed() {
    String reader = record("{'name':'f','type':'int'},{'name':'added','type':'int'}");
    SourceFormat format = evolving(oneField("'int'"), reader);

    assertThatThrownBy(() -> row(format, hex("02")))
        .hasMessageContainingAll("field 'added'", "no default");
    assertThat(Avros.rows(format, new int[] {0}, List.of(PlainMessage.of(null, hex("02")))))
        .hasToString("[{f=1}]");
  }

  @Test
  void findsASingleObjectsSchemaByItsFingerprint() throws IOException {
    var old = Avros.schema(oneField("'int'"));
    var encoder = new BinaryMessageEncoder<GenericData.Record>(GenericData.get(), old);
    byte[] message = encoder.encode(new GenericRecordBuilder(old).set("f", 7).build()).array();
    String settings = "'schema':'0.avsc','framing':'single-object'";
    var knowing =
        Avros.source(settings + ",'writerSchemas':['1.avsc']", oneField("'long'"), old.toString());
    var unaware = AvroSourceFormat.of(Avros.source(settings, oneField("'long'")), ZoneOffset.UTC);

    assertThat(row(AvroSourceFormat.of(knowing, ZoneOffset.UTC), message)).containsEntry("f", 7L);
    assertThatThrownBy(() -> row(unaware, message)).hasMessageContaining("writerSchemas");
    assertThatThrownBy(() -> row(unaware, encode(old.toString(), "{'f':1}")))
        .hasMessageContaining("C3 01");
  }

  @Test
  void refusesSchemasThatAFingerprintCannotTellApart() {
    String millis = oneField("{'type':'long','logicalType':'timestamp-millis'}");
    String settings = "'schema':'0.avsc','framing':'single-object','writerSchemas':['1.avsc']";
    var source = Avros.source(settings, millis, millis.replace("millis", "micros"));

    assertThatThrownBy(() -> AvroSourceFormat.of(source, ZoneOffset.UTC))
        .hasMessageContaining("differ only in their logical types");
  }
}
