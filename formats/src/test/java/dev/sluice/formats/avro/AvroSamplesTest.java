package dev.sluice.formats.avro;

import static dev.sluice.formats.avro.Avros.sample;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.TrialInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files from Apache Avro's and RisingWave's test suites. */
class AvroSamplesTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static String text(String name) throws IOException {
    return Files.readString(sample("avro/" + name));
  }

  private static JsonNode tree(Object value) throws IOException {
    return JSON.readTree(JSON.writeValueAsString(value));
  }

  @ParameterizedTest
  @ValueSource(strings = {".avro", "-deflate.avro", "-snappy.avro", "-zstd.avro", ".json"})
  void readsTheWeatherInEveryCodec(String ending) throws IOException {
    var source = Avros.source("'schema':'0.avsc'", text("apache/weather.avsc"));
    var input = TrialInput.of(source, ZoneOffset.UTC, sample("avro/apache/weather" + ending));
    List<String> stated = text("apache/weather.json").strip().lines().toList();

    assertThat(tree(Avros.rows(input.format(), input.messages())))
        .hasSize(5)
        .isEqualTo(JSON.readTree(stated.toString()));
  }

  @Test
  void readsTheSingleObjectMessage() throws IOException {
    String schema = text("apache/messageV1/test_schema.avsc");
    var source = Avros.source("'schema':'0.avsc','framing':'single-object'", schema);
    byte[] message = Files.readAllBytes(sample("avro/apache/messageV1/test_message.bin"));

    assertThat(tree(Avros.row(AvroSourceFormat.of(source, ZoneOffset.UTC), message)))
        .isEqualTo(JSON.readTree(text("apache/messageV1/test_message.expected.json")).get("42"));
  }

  @Test
  void findsSchemasByTheirStatedFingerprints() throws IOException {
    int count = 0;
    for (String section : text("apache/schema-tests.txt").split("(?m)^<<INPUT")) {
      var stated = Pattern.compile("(?m)^<<fingerprint (\\S+)").matcher(section);
      if (stated.find()) {
        String schema = section.split("(?m)^(INPUT|<<)")[0];
        assertThat(WriterSchemas.only(schema).byFingerprint(Long.parseLong(stated.group(1))))
            .isEqualTo(new Schema.Parser().parse(schema));
        count++;
      }
    }
    assertThat(count).isGreaterThan(20);
  }

  @Test
  void readsEveryTypeOfTheInteropSchema() throws IOException {
    Schema schema = Avros.schema(text("apache/interop.avsc"));
    SourceFormat format = Avros.format(schema.toString());
    RandomAvro avro = RandomAvro.withRecursion(new Random(1));

    for (int i = 0; i < 20; i++) {
      byte[] message = Avros.encode(schema, avro.value(schema));
      assertThat(Avros.row(format, message))
          .isEqualTo(ExpectedRows.of(schema, Avros.decode(schema, schema, message)));
    }
    assertThat(format.schema().catalogString())
        .contains("mapField:map<string,struct<label:string>>", "unionField.array:array<binary>")
        .contains("recordField.children:array<string>");
  }

  @Test
  void readsTheAllTypesSchema(@TempDir Path directory) throws IOException {
    String line =
        """
        {'array_field':[[1,null],null],'date_field':'2024-02-29','time_millis_field':'23:59:59.5',
         'mon_day_sec_field':'P1Y2DT3S','unsupported':{'enum_field':'CLUBS','map_field':{'k':null},
         'union_field':true,'local_millis_field':'2024-01-02 03:04:05'}}\
        """;
    Path file = Files.writeString(directory.resolve("in"), Avros.json(line).replace("\n", ""));
    var source = Avros.source("'schema':'0.avsc'", text("types/risingwave-all-types.avsc"));
    var input = TrialInput.of(source, ZoneOffset.ofHours(1), file);

    var row = Avros.rows(input.format(), input.messages()).get(0);
    row.values().removeIf(value -> value == null);

    assertThat(row)
        .hasToString(
            "{array_field=[[1, null], null], date_field=2024-02-29, time_millis_field=23:59:59.5,"
                + " mon_day_sec_field=P12M2DT3S, unsupported.enum_field=CLUBS,"
                + " unsupported.map_field={k=null}, unsupported.union_field.boolean=true,"
                + " unsupported.local_millis_field=2024-01-02T02:04:05Z}");
  }
}
