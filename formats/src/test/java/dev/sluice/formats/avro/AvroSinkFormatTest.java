package dev.sluice.formats.avro;

import static dev.sluice.formats.avro.Avros.hex;
import static dev.sluice.formats.avro.Avros.oneField;
import static dev.sluice.formats.avro.Avros.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.core.DecodedRows;
import dev.sluice.core.Operation;
import dev.sluice.core.PlainMessage;
import dev.sluice.core.RowEncoder;
import dev.sluice.core.SinkFormat;
import dev.sluice.core.SourceFormat;
import dev.sluice.formats.SinkFormats;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroSinkFormatTest {
  private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");
  private static final String GIVEN = "'schema':'0.avsc'";

  private static RowEncoder encoder(StructType columns, String settings, String... schemas) {
    SinkFormat format = SinkFormats.of(Avros.sink(settings, schemas), columns, List.of(), TOKYO);
    return SerializationUtils.roundtrip(format).encoder();
  }

  private static byte[] encode(RowEncoder encoder, Object... values) {
    Object[] fields =
        Arrays.stream(values)
            .map(v -> v instanceof String s ? UTF8String.fromString(s) : v)
            .toArray();
    return encoder.encode(new GenericInternalRow(fields), Operation.EVENT, new BitSet(), 0);
  }

  private static byte[] rewrite(SourceFormat source, RowEncoder encoder, byte[] message) {
    DecodedRows rows = new DecodedRows(source.schema());
    source.decoder(Avros.all(source)).decode(PlainMessage.of(null, message), rows);
    return encoder.encode(rows.row(0), Operation.EVENT, new BitSet(), 0);
  }

  @Test
  void writesWhatAvrosReaderTakesForTheSameRow() throws IOException {
    for (int seed = 0; seed < 200; seed++) {
      RandomAvro avro = RandomAvro.withoutRecursion(new Random(seed));
      Schema schema = avro.record(3).writer();
      SourceFormat source = Avros.format(schema.toString());
      Schema derived = DerivedSchema.of(source.schema());
      RowEncoder asGiven = encoder(source.schema(), GIVEN, schema.toString());
      RowEncoder asDerived = encoder(source.schema(), "");
      for (int i = 0; i < 5; i++) {
        byte[] message = Avros.encode(schema, avro.value(schema));
        var expected = ExpectedRows.of(schema, Avros.decode(schema, schema, message));

        byte[] given = rewrite(source, asGiven, message);
        byte[] free = rewrite(source, asDerived, message);

        assertThat(ExpectedRows.of(schema, Avros.decode(schema, schema, given)))
            .as("given, seed %d", seed)
            .isEqualTo(expected);
        assertThat(ExpectedRows.of(derived, Avros.decode(derived, derived, free)))
            .as("derived, seed %d", seed)
            .isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'int','logicalType':'time-millis'|d20f
          'long','logicalType':'time-micros'|d20f
          'long','logicalType':'timestamp-nanos'|cf0f
          'long','logicalType':'local-timestamp-millis'|01
          'bytes','logicalType':'decimal','precision':64,'scale':2|04fb2e
          'bytes','logicalType':'big-decimal'|08 04fb2e 06
          'fixed','name':'D','size':12,'logicalType':'duration'|01010000 02000000 bc0b0000
          'fixed','name':'U','size':16,'logicalType':'uuid'|000102030405060708090a0b0c0d0e0f
          """)
  void writesLogicalTypesAsItReadsThem(String type, String bytes) {
    String schema = oneField("{'type':" + type + "}");
    SourceFormat source = AvroSourceFormat.of(Avros.source(GIVEN, schema), TOKYO);

    assertThat(rewrite(source, encoder(source.schema(), GIVEN, schema), hex(bytes)))
        .isEqualTo(hex(bytes));
  }

  @Test
  void matchesColumnsByNameAndFillsTheRestWithDefaults() throws IOException {
    String schema =
        record(
            """
            {'name':'kind','type':'string','default':'order'},
            {'name':'after','type':['null',{'type':'record','name':'Row','fields':[
              {'name':'UID','type':'long'},{'name':'note','type':['null','string']}]}]}\
            """);
    StructType columns = new StructType().add("k", "string").add("After.uid", "int");
    RowEncoder encoder = encoder(columns, GIVEN + ",'key':'k','framing':'single-object'", schema);
    var avro = new BinaryMessageDecoder<>(GenericData.get(), Avros.schema(schema));

    assertThat(avro.decode(encode(encoder, "key", 7)))
        .hasToString(Avros.json("{'kind': 'order', 'after': {'UID': 7, 'note': null}}"));
    assertThat(avro.decode(encode(encoder, "key", null)))
        .hasToString(Avros.json("{'kind': 'order', 'after': null}"));
  }

  @Test
  void refusesColumnsThatDoNotMatch() {
    StructType f = new StructType().add("f", "string");
    assertRefused(
        f, oneField("'int'"), "Column 'f' holds string, which cannot be written as Avro int");
    assertRefused(f.add("g", "int"), oneField("'string'"), "Column 'g' has no field");
    assertRefused(new StructType().add("g", "int"), oneField("'int'"), "after Avro field 'f'");
    assertRefused(new StructType().add("f.x", "int"), oneField("'int'"), "has no fields");
    assertRefused(f.add("g", "int"), "\"string\"", "takes one column, not 2");
    assertRefused(new StructType().add("count(1)", "int"), "", "Rename it with AS");
    assertRefused(f.add("f.x", "int"), "", "starts with, its name");
    assertRefused(new StructType().add("m", "map<int,int>"), "", "no type for map<int,int>");
  }

  private static void assertRefused(StructType columns, String schema, String reason) {
    assertThatThrownBy(() -> encoder(columns, schema.isEmpty() ? "" : GIVEN, schema))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void makesABadRecordOfAnUnfitValueAndGoesOn() {
    String schema =
        record(
            """
            {'name':'n','type':'int'},
            {'name':'e','type':{'type':'enum','name':'E','symbols':['A']}},
            {'name':'d','type':{'type':'bytes','logicalType':'decimal','precision':3,'scale':1}}\
            """);
    var columns = new StructType().add("n", "bigint").add("e", "string").add("d", "decimal(9,2)");
    RowEncoder encoder = encoder(columns, GIVEN, schema);
    Decimal fit = Decimal.apply(150, 9, 2);

    assertBad(() -> encode(encoder, null, "A", fit), "column 'n'", "null");
    assertBad(() -> encode(encoder, 1L << 40, "A", fit), "column 'n'", "does not fit an int");
    assertBad(() -> encode(encoder, 1L, "B", fit), "column 'e'", "not one of [A]");
    assertBad(() -> encode(encoder, 1L, "A", Decimal.apply(155, 9, 2)), "1.55 does not fit");
    assertThat(encode(encoder, 1L, "A", fit)).isEqualTo(hex("02 00 020f"));
  }

  @Test
  void sendsATombstoneForARemovalAndRefusesAnAbsentColumn() {
    RowEncoder encoder = encoder(new StructType().add("f", "int"), "");
    InternalRow row = new GenericInternalRow(1);
    BitSet absent = BitSet.valueOf(new long[] {1});

    assertThat(encoder.encode(row, Operation.DELETE, absent, 0)).isNull();
    assertBad(() -> encoder.encode(row, Operation.UPDATE, absent, 0), "'f' was not sent");
  }

  private static void assertBad(Runnable encoding, String... reasons) {
    assertThatThrownBy(encoding::run)
        .isInstanceOf(BadRecordException.class)
        .hasMessageContainingAll(reasons);
  }
}
