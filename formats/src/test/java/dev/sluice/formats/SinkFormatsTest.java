package dev.sluice.formats;

import static dev.sluice.formats.SampleValues.SCHEMA;
import static dev.sluice.formats.SampleValues.comparable;
import static dev.sluice.formats.SampleValues.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.conf.Job;
import dev.sluice.conf.JobFile;
import dev.sluice.conf.KafkaSinkConf;
import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.MessageDecoder;
import dev.sluice.core.Operation;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.RowEncoder;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JsonToStructs;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Option;
import scala.collection.immutable.Map$;

class SinkFormatsTest {
  private static final ZoneId ZONE = ZoneId.of("Europe/Paris");
  private static final BitSet NONE = new BitSet();
  private static final BitSet SECOND = BitSet.valueOf(new long[] {0b10});
  private static final String SMALL = "id int, name string, n int";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "format: 'json'",
        "format: 'csv'",
        "format: 'csv', delimiter: '||', nullMarker: '\\\\N'",
        "format: 'csv', delimiter: '\\t', quote: \"'\", nullMarker: '7'"
      })
  void theSourceOfTheSameFormatReadsEveryRowBack(String keys) {
    RowEncoder encoder = encoder(keys, SampleValues.COLUMNS);
    MessageDecoder decoder = decoder(keys);
    UnsafeProjection unsafe = UnsafeProjection.create(SCHEMA);
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      InternalRow row = (InternalRow) SampleValues.of(SCHEMA, random);

      byte[] value = encoder.encode(unsafe.apply(row), Operation.EVENT, NONE, 0);

      assertThat(comparable(decode(decoder, value).row(0), SCHEMA))
          .as(new String(value, UTF_8))
          .isEqualTo(comparable(row, SCHEMA));
    }
  }

  @Test
  void sparkReadsTheJson() {
    RowEncoder encoder = encoder("format: 'json'", SampleValues.COLUMNS);
    Random random = new Random(2);
    for (int round = 0; round < 100; round++) {
      InternalRow row = (InternalRow) SampleValues.of(SCHEMA, random);
      String json = new String(encoder.encode(row, Operation.EVENT, NONE, 0), UTF_8);

      Object read =
          new JsonToStructs(
                  SCHEMA,
                  Map$.MODULE$.empty(),
                  new Literal(UTF8String.fromString(json), DataTypes.StringType),
                  Option.apply("UTC"))
              .eval(null);

      assertThat(comparable(read, SCHEMA)).as(json).isEqualTo(comparable(row, SCHEMA));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"debezium", "ogg", "canal", "maxwell"})
  void theSourceOfTheSameEnvelopeReadsEveryChangeBack(String cdc) {
    RowEncoder encoder = encoder("cdc: '" + cdc + "'", SampleValues.COLUMNS);
    MessageDecoder decoder = decoder("cdc: '" + cdc + "', key: 'id', cdcTable: 'out'");
    Random random = new Random(3);
    for (int round = 0; round < 500; round++) {
      Operation operation = Operation.values()[random.nextInt(Operation.values().length)];
      InternalRow row = (InternalRow) SampleValues.of(SCHEMA, random);
      row.setInt(0, round);
      BitSet absent = new BitSet();
      random.ints(random.nextInt(3), 1, SCHEMA.size()).forEach(absent::set);
      absent.stream().forEach(row::setNullAt);

      byte[] value = encoder.encode(row, operation, absent, 0);

      DecodedRows read = decode(decoder, value);
      if (operation.removes()) {
        assertThat(read.operation(0)).isEqualTo(Operation.DELETE);
        assertThat(read.row(0).getInt(0)).isEqualTo(round);
      } else {
        boolean whole = absent.isEmpty() && operation != Operation.UPDATE;
        assertThat(read.operation(0)).isEqualTo(whole ? Operation.INSERT : Operation.UPDATE);
        assertThat(read.absent(0)).isEqualTo(absent);
        assertThat(comparable(read.row(0), SCHEMA))
            .as(new String(value, UTF_8))
            .isEqualTo(comparable(row, SCHEMA));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "debezium | {'before':{'id':1},'after':null,'source':{'db':'sluice','table':'out','ts_ms':1500},'op':'d','ts_ms':1500}",
        "ogg | {'table':'out','op_type':'D','op_ts':'1970-01-01 01:00:01.500000','primary_keys':['id'],'before':{'id':1},'after':null}",
        "canal | {'database':'sluice','table':'out','type':'DELETE','isDdl':false,'es':1500,'ts':1500,'pkNames':['id'],'data':[{'id':'1'}],'old':null}",
        "maxwell | {'database':'sluice','table':'out','type':'delete','ts':1,'primary_key_columns':['id'],'data':{'id':1}}"
      })
  void aDeleteCarriesOnlyTheKey(String cdc, String expected) {
    assertThat(
            encoder("cdc: '" + cdc + "'", SMALL)
                .encode(row(1, "stale", 2), Operation.EXCLUDED, NONE, 1500))
        .asString(UTF_8)
        .isEqualTo(expected.replace('\'', '"'));
  }

  @Test
  void jsonKeepsNullAndAbsentApartAndOutlivesABadRecord() {
    RowEncoder encoder = encoder("format: 'json'", SMALL);

    assertThatThrownBy(() ->
            encoder.encode(
                row(1, UTF8String.fromBytes(new byte[] {-1}), 2), Operation.EVENT, NONE, 0))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContainingAll("Column 'name'", "not valid UTF-8");
    assertThat(encoder.encode(row(1, null, null, "hidden"), Operation.UPDATE, SECOND, 0))
        .asString(UTF_8)
        .isEqualTo("{\"id\":1,\"n\":null}");
    assertThat(encoder.encode(row(1, null, null), Operation.DELETE, NONE, 0)).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "avro"})
  void otherFormatsRefuseAbsentColumns(String format) {
    RowEncoder encoder = encoder("format: '" + format + "'", SMALL);

    assertThat(encoder.encode(row(1, null, 2), Operation.EXCLUDED, SECOND, 0)).isNull();
    assertThatThrownBy(() -> encoder.encode(row(1, null, 2), Operation.UPDATE, SECOND, 0))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContainingAll("Column 'name' was not sent", "binlog_row_image=FULL");
  }

  @Test
  void delimitedQuotesOnlyWhatItMust() {
    String columns = "a string, b string, c string, d string";
    InternalRow row = row("x y", null, "", "1,\"2\"");

    assertThat(encoder("format: 'csv'", columns).encode(row, Operation.EVENT, NONE, 0))
        .asString(UTF_8)
        .isEqualTo("x y,,\"\",\"1,\"\"2\"\"\"");
    assertThatThrownBy(() ->
            encoder("format: 'csv', quote: '', nullMarker: 'NULL'", columns)
                .encode(row, Operation.EVENT, NONE, 0))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContainingAll("Column 'd'", "Set the sink's \"quote\"");
  }

  @Test
  void textAndBytesWriteOneColumn() {
    assertThat(encoder("format: 'text'", "v int").encode(row(12), Operation.EVENT, NONE, 0))
        .asString(UTF_8)
        .isEqualTo("12");
    assertThat(
            encoder("format: 'text'", "v int").encode(row((Object) null), Operation.EVENT, NONE, 0))
        .isNull();
    assertThat(
            encoder("format: 'bytes'", "v binary")
                .encode(row((Object) new byte[] {-1}), Operation.EVENT, NONE, 0))
        .containsExactly(-1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "text | a int, b int | writes one column, but the value has 2: a, b",
        "bytes | a int | needs a binary or string column",
        "json | a int, a int | Two columns are named 'a'",
        "csv | a interval day | Cast it to string"
      })
  void refusesColumnsThatAFormatCannotCarry(String format, String columns, String message) {
    assertThatThrownBy(() -> encoder("format: '" + format + "'", columns))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining(message);
  }

  private static Job job(String source, String sink) {
    return JobFile.parse(
        """
        {name: 'j', sources: [{topic: 't', columns: '%s', %s}],
         pipelines: [{sql: 'select 1', sinks: [{type: 'KafkaWrite', dest: 'out', %s}]}]}\
        """
            .formatted(SampleValues.COLUMNS, source, sink));
  }

  private static RowEncoder encoder(String keys, String columns) {
    KafkaSinkConf conf = (KafkaSinkConf) job("", keys).pipelines().get(0).sinks().get(0);
    return SerializationUtils.roundtrip(
            SinkFormats.of(conf, StructType.fromDDL(columns), List.of("id"), ZONE))
        .encoder();
  }

  private static MessageDecoder decoder(String keys) {
    return SourceFormats.of(job(keys, "").sources().get(0), ZONE)
        .decoder(IntStream.range(0, SCHEMA.size()).toArray());
  }

  private static DecodedRows decode(MessageDecoder decoder, byte[] value) {
    DecodedRows rows = new DecodedRows(SCHEMA);
    decoder.decode(PlainMessage.of(null, value), rows);
    assertThat(rows.size()).isEqualTo(1);
    return rows;
  }
}
