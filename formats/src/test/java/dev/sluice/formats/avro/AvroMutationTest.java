package dev.sluice.formats.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.SourceFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Damaged messages end in rows or in a bad record, and in nothing else. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AvroMutationTest {
  /** The largest int, the smallest and largest long, a million, and a number that never ends. */
  private static final List<String> EXTREMES =
      List.of(
          "feffffff0f",
          "ff".repeat(9) + "01",
          "fe" + "ff".repeat(8) + "01",
          "80897a",
          "ff".repeat(12));

  private static final String RARE_TYPES =
      """
      {'name':'a','type':{'type':'long','connect.name':'io.debezium.time.NanoTime'}},
      {'name':'b','type':{'type':'int','connect.name':'io.debezium.time.Date'}},
      {'name':'c','type':{'type':'string','connect.name':'io.debezium.time.ZonedTimestamp'}},
      {'name':'d','type':{'type':'record','name':'io.debezium.data.VariableScaleDecimal',
        'fields':[{'name':'scale','type':'int'},{'name':'value','type':'bytes'}]}},
      {'name':'e','type':{'type':'bytes','logicalType':'big-decimal'}},
      {'name':'f','type':{'type':'long','logicalType':'local-timestamp-millis'}},
      {'name':'g','type':{'type':'long','logicalType':'time-micros'}},
      {'name':'g_isMissing','type':'boolean'},
      {'name':'h','type':{'type':'array','items':['null','string']}}\
      """;

  private final Random random = new Random(4);
  private int decoded;
  private int refused;

  @AfterEach
  void bothOutcomesOccurred() {
    assertThat(decoded).isGreaterThan(500);
    assertThat(refused).isGreaterThan(500);
  }

  @Test
  void events() throws IOException {
    for (int i = 0; i < 200; i++) {
      RandomAvro avro = RandomAvro.withRecursion(random);
      RandomAvro.Versions versions = avro.record(3);
      Schema writer = versions.writer();
      var source =
          Avros.source(
              "'schema':'0.avsc','writerSchemas':['1.avsc'],'framing':'single-object'",
              versions.reader().toString(),
              writer.toString());
      var message =
          new BinaryMessageEncoder<>(GenericData.get(), writer).encode(avro.value(writer));
      damage(AvroSourceFormat.of(source, ZoneId.of("UTC")), new byte[0], message.array(), 300);
    }
  }

  @Test
  void changes() {
    String row =
        """
        {'Value':{'id':1,'a':5,'b':19000,'c':'2024-01-02T03:04:05Z','d':{'scale':1,'value':'a'},
         'e':'\\u0002a\\u0002','f':1,'g':1,'g_isMissing':false,'h':[null,{'string':'x'}]}}\
        """;
    String schema = DebeziumAvroTest.envelope(RARE_TYPES);
    String change = "{'before':%s,'after':%s,'source':{'db':'d','table':'t'},'op':'u'}";
    byte[] message = Avros.encode(schema, change.formatted(row, row));
    for (String settings :
        List.of(
            "'cdc':'debezium','cdcTable':'t'",
            "'cdc':'debezium','changes':'events','columns':'id tinyint, d decimal(5,1), h string'",
            "'cdc':'ogg'")) {
      String envelope = settings.contains("ogg") ? schema.replace("\"op\"", "\"op_type\"") : schema;
      var source = Avros.source("'schema':'0.avsc','key':['id']," + settings, envelope);
      damage(
          AvroSourceFormat.of(source, ZoneId.of("Europe/Paris")), Avros.hex("02"), message, 15_000);
    }
  }

  private void damage(SourceFormat format, byte[] key, byte[] value, int rounds) {
    int[] columns =
        Arrays.stream(Avros.all(format))
            .filter(i -> rounds > 300 || random.nextInt(4) > 0)
            .toArray();
    StructField[] fields = format.schema().fields();
    var rows =
        new DecodedRows(
            new StructType(
                Arrays.stream(columns).mapToObj(i -> fields[i]).toArray(StructField[]::new)));
    MessageDecoder decoder = format.decoder(columns);
    for (int i = 0; i < rounds; i++) {
      rows.clear();
      try {
        decoder.decode(PlainMessage.of(mutate(key), i % 20 == 0 ? null : mutate(value)), rows);
        decoded += rows.size();
      } catch (BadRecordException e) {
        assertThat(e.getMessage()).isNotBlank();
        refused++;
      }
    }
  }

  private byte[] mutate(byte[] original) {
    int at = random.nextInt(original.length + 1);
    byte[] insert =
        switch (random.nextInt(5)) {
          case 0 -> new byte[0];
          case 1 -> Avros.hex(EXTREMES.get(random.nextInt(EXTREMES.size())));
          case 2 -> Avros.hex("02".repeat(random.nextInt(50) == 0 ? 5000 : 1));
          default -> new byte[] {(byte) random.nextInt(256)};
        };
    int resume = random.nextInt(10) == 0 ? original.length : Math.min(at + 1, original.length);
    var bytes = new ByteArrayOutputStream();
    bytes.write(original, 0, at);
    bytes.writeBytes(insert);
    bytes.write(original, resume, original.length - resume);
    return random.nextInt(4) == 0 ? mutate(bytes.toByteArray()) : bytes.toByteArray();
  }
}
