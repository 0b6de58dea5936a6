package dev.sluice.formats.avro;

import static dev.sluice.formats.avro.Avros.json;
import static dev.sluice.formats.avro.Avros.record;
import static dev.sluice.formats.avro.Avros.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.TrialInput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroTrialInputTest {
  private static final String ORDER =
      record(
          """
          {'name':'id','type':'long'},
          {'name':'after','default':null,'type':['null',{'type':'record','name':'Row','fields':[
            {'name':'price','type':['null',
              {'type':'bytes','logicalType':'decimal','precision':20,'scale':2}]},
            {'name':'at','type':['null',{'type':'long','logicalType':'timestamp-millis'}]},
            {'name':'tag','type':['null','string','int']}]}]}\
          """);

  @TempDir Path directory;

  private TrialInput input(SourceConf source, byte[] content) throws IOException {
    Path file = Files.write(directory.resolve("input"), content);
    return TrialInput.of(source, ZoneId.of("Asia/Tokyo"), file);
  }

  private TrialInput input(String schema, String lines) throws IOException {
    return input(Avros.source("'schema':'0.avsc'", schema), lines.getBytes("UTF-8"));
  }

  private static List<Map<String, Object>> rows(TrialInput input) {
    return Avros.rows(input.format(), input.messages());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'id':1,'after':{'price':123456789012345678.9,'at':'1970-01-01 09:00:01','tag':5}}
          {'ID':'1','After':{'tag':5,'PRICE':'123456789012345678.90','at':'1970-01-01T00:00:01Z'}}
          {'id':1,'after':{'Row':{'price':123456789012345678.90,'at':{'long':1000},'tag':{'int':5}}}}
          """)
  void readsJsonAsPeopleWriteIt(String line) throws IOException {
    TrialInput input = input(ORDER, json("\uFEFF" + line + "\r\n\r\n  \r\n{'id':2}"));

    assertThat(rows(input))
        .map(row -> row.values().toString())
        .containsExactly(
            "[1, 123456789012345678.90, 1970-01-01T00:00:01Z, null, 5]",
            "[2, null, null, null, null]");
    assertThat(input.line(1)).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'id':1.5}|Field 'id'
          {'id':null}|Field 'id'
          {}|'id' is missing
          {'id':1,'afterr':null}|no field 'afterr'
          {'id':1,'ID':2}|twice
          {'id':1,'after':{'price':1.234}}|Field 'after.price'
          {'id':1,'after':{'price':'cheap'}}|Field 'after.price'
          {'id':1,'after':{'at':'soon'}}|Field 'after.at'
          {'id':1,'after':[]}|is not of type null or Row
          {'id':one}|not JSON
          """)
  void makesABadRecordOfAnUnfitLine(String line, String reason) throws IOException {
    TrialInput input = input(ORDER, json(line + "\n{'id':2}\n"));

    assertThatThrownBy(() -> rows(input))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContaining(reason);
    assertThat(Avros.rows(input.format(), input.messages().subList(1, 2))).hasSize(1);
  }

  @Test
  void readsAvrosOwnJsonAndContainersOfRandomValues() throws IOException {
    for (int seed = 0; seed < 100; seed++) {
      RandomAvro avro = RandomAvro.withRecursion(new Random(seed));
      Schema schema = avro.record(2).writer();
      var lines = new ByteArrayOutputStream();
      var container = new ByteArrayOutputStream();
      List<Map<String, Object>> expected = new ArrayList<>();
      var datums = new GenericDatumWriter<>(schema);
      var json = EncoderFactory.get().jsonEncoder(schema, lines);
      try (var blocks =
          new DataFileWriter<>(datums).setSyncInterval(100).create(schema, container)) {
        for (int i = 0; i < 5; i++) {
          Object datum = avro.value(schema);
          datums.write(datum, json);
          blocks.append(datum);
          expected.add(
              ExpectedRows.of(schema, Avros.decode(schema, schema, Avros.encode(schema, datum))));
        }
      }
      json.flush();
      SourceConf source = Avros.source("'schema':'0.avsc'", schema.toString());

      assertThat(rows(input(source, container.toByteArray())))
          .as("seed %d", seed)
          .isEqualTo(expected);
      // Outside a union, the text of a decimal means its digits, where Avro means its bytes.
      if (!schema.toString().contains("decimal")) {
        assertThat(rows(input(source, lines.toByteArray())))
            .as("seed %d", seed)
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void needsNoRegistryForAContainerOrDeclaredColumns() throws IOException {
    String registry = "'registry':{'url':'http://localhost:1'}";
    byte[] weather = Files.readAllBytes(sample("avro/apache/weather.avro"));

    assertThat(rows(input(Avros.source(registry), weather))).hasSize(5);
    assertThat(
            rows(
                input(
                    Avros.source(registry + ",'columns':'a int'"), "{\"a\":1}".getBytes("UTF-8"))))
        .hasToString("[{a=1}]");
  }

  @Test
  void refusesAContainerThatIsCutShort() throws IOException {
    byte[] weather = Files.readAllBytes(sample("avro/apache/weather.avro"));
    SourceConf source = Avros.source("'schema':'0.avsc'", ORDER);

    for (int length : new int[] {10, weather.length - 30, weather.length - 1}) {
      assertThatThrownBy(() -> input(source, Arrays.copyOf(weather, length)))
          .isInstanceOf(SluiceException.class)
          .hasMessageContaining("cut short");
    }
  }

  @Test
  void readsDebeziumsTypesAsPeopleWriteThem() throws IOException {
    String schema =
        DebeziumAvroTest.envelope(
            """
            {'name':'d','type':['null',{'type':'int','connect.name':'io.debezium.time.Date'}]},
            {'name':'t','type':{'type':'long','connect.name':'io.debezium.time.MicroTime'}},
            {'name':'at','type':{'type':'long','logicalType':'timestamp-millis',
              'connect.name':'org.apache.kafka.connect.data.Timestamp'}},
            {'name':'n','type':['null',{'type':'record','name':'io.debezium.data.VariableScaleDecimal',
              'fields':[{'name':'scale','type':'int'},{'name':'value','type':'bytes'}]}]}\
            """);
    String line =
        "{'op':'c','source':{'db':'','table':''},'after':"
            + "{'id':1,'d':'2024-02-29','t':'01:02:03','at':'2024-01-01 09:00:00','n':-1.50}}";
    SourceConf source = Avros.source("'schema':'0.avsc','cdc':'debezium','key':['id']", schema);

    assertThat(rows(input(source, json(line).getBytes("UTF-8"))))
        .hasToString(
            "[{op=INSERT, id=1, d=2024-02-29, t=01:02:03, at=2024-01-01T00:00:00Z, n=-1.50}]");
  }

  @Test
  void picksAndRetypesDeclaredColumns() throws IOException {
    String columns = "'schema':'0.avsc','columns':'`after.tag.string` date, ID smallint'";
    byte[] lines = json("{'id':1,'after':{'tag':'2024-01-02'}}\n{'id':70000}").getBytes("UTF-8");
    TrialInput input = input(Avros.source(columns, ORDER), lines);

    assertThat(Avros.rows(input.format(), input.messages().subList(0, 1)))
        .hasToString("[{after.tag.string=2024-01-02, ID=1}]");
    assertThatThrownBy(() -> rows(input)).hasMessageContainingAll("Column 'ID'", "70000");
    assertThatThrownBy(() -> input(Avros.source(columns.replace("ID", "idd"), ORDER), lines))
        .hasMessageContaining("no column 'idd'");
  }
}
