package dev.sluice.formats.cells;

import static dev.sluice.formats.SampleValues.comparable;
import static dev.sluice.formats.SampleValues.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.conf.Encoding;
import dev.sluice.conf.SettingException;
import dev.sluice.core.BadRecordException;
import dev.sluice.formats.SampleValues;
import dev.sluice.formats.TextParser;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CellCodecTest {
  private static final ZoneId UTC = ZoneId.of("UTC");
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  @ParameterizedTest
  @EnumSource(names = {"BINARY", "FLINK", "HBASE_SPARK"})
  void writesWhatHBasesBytesWrites(Encoding encoding) {
    Random random = new Random(1);
    for (String name :
        List.of(
            "boolean",
            "smallint",
            "int",
            "bigint",
            "float",
            "double",
            "decimal(18,4)",
            "decimal(38,10)",
            "string")) {
      DataType type = DataType.fromDDL(name);
      CellCodec codec = CellCodec.of(encoding, type, UTC);
      for (int round = 0; round < 500; round++) {
        Object value = SampleValues.of(type, random);
        byte[] expected = hbaseBytes(name, value);

        assertThat(codec.encode(row(value), 0)).as("%s %s", name, value).isEqualTo(expected);
        if (expected.length > 0) {
          assertThat(decode(codec, expected)).isEqualTo(value);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"BINARY", "TEXT"})
  void readsBackEveryTypeExactly(Encoding encoding) {
    Random random = new Random(2);
    for (StructField column : SampleValues.SCHEMA.fields()) {
      DataType type = column.dataType();
      CellCodec codec =
          SerializationUtils.roundtrip(CellCodec.of(encoding, type, ZoneId.of("America/St_Johns")));
      for (int round = 0; round < 300; round++) {
        Object value = SampleValues.of(type, random);

        assertThat(comparable(decode(codec, codec.encode(row(value), 0)), type))
            .as(column.name())
            .isEqualTo(comparable(value, type));
      }
      assertThat(codec.encode(row((Object) null), 0)).isNull();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "BINARY | tinyint | UTC | -2 | FE",
        "FLINK | decimal(4,2) | UTC | 12.34 | 0000000204D2",
        "BINARY | date | +08:00 | 2024-01-02 | 00004D0C",
        "FLINK | date | +08:00 | 2024-01-02 | 00004D0C",
        "HBASE_SPARK | date | UTC | 2024-01-02 | 0000018CC7785000",
        "HBASE_SPARK | date | +08:00 | 2024-01-02 | 0000018CC5C0DC00",
        "BINARY | timestamp | +08:00 | 2024-01-02T00:00:00Z | 0000018CC7785000",
        "BINARY | timestamp | UTC | 2024-01-02T00:00:00.001002Z | 0000018CC7785001000007D0",
        "BINARY | timestamp | UTC | 1969-12-31T23:59:59.999999Z | FFFFFFFFFFFFFFFF000F3E58",
        "HBASE_SPARK | timestamp | +08:00 | 2024-01-02T00:00:00Z | 0000018CC7785000",
        "FLINK | timestamp | Asia/Shanghai | 2024-01-02 00:00:00 | 0000018CC7785000",
        "FLINK | timestamp_ntz | Asia/Shanghai | 2024-01-02 00:00:00 | 0000018CC7785000"
      })
  void followsTheDocumentedLayouts(
      Encoding encoding, String name, ZoneId zone, String text, String hex) {
    DataType type = DataType.fromDDL(name);
    Object value = TextParser.of(type, zone).parse(text);
    CellCodec codec = CellCodec.of(encoding, type, zone);

    assertThat(HEX.formatHex(codec.encode(row(value), 0))).isEqualTo(hex);
    assertThat(decode(codec, HEX.parseHex(hex))).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "decimal(20,10) | 1e-9 | 0.0000000010",
        "double | 2e23 | 2.0E23",
        "timestamp | 2024-01-02 03:04:00 | 2024-01-02T03:04:00+01:00",
        "timestamp_ntz | 2024-01-02 03:04:00.5 | 2024-01-02T03:04:00.500",
        "map<int,array<date>> | {\"1\": [\"2024-01-02\", null]} | {\"1\":[\"2024-01-02\",null]}"
      })
  void spellsText(String name, String written, String expected) {
    DataType type = DataType.fromDDL(name);
    ZoneId zone = ZoneId.of("Europe/Paris");
    Object value = TextParser.of(type, zone).parse(written);

    assertThat(CellCodec.of(Encoding.TEXT, type, zone).encode(row(value), 0))
        .asString(UTF_8)
        .isEqualTo(expected);
  }

  @Test
  void followsEachConnectorsNulls() {
    CellCodec flinkString = codec(Encoding.FLINK, "string");
    assertThat(flinkString.encode(row((Object) null), 0)).asString(UTF_8).isEqualTo("null");
    assertThat(decode(flinkString, Bytes.toBytes("null"))).isNull();
    assertThat(decode(flinkString, new byte[0])).hasToString("");
    assertThat(codec(Encoding.FLINK, "int").encode(row((Object) null), 0)).isEmpty();
    assertThat(decode(codec(Encoding.FLINK, "int"), new byte[0])).isNull();
    assertThat(codec(Encoding.HBASE_SPARK, "string").encode(row((Object) null), 0)).isNull();
    assertThat(decode(codec(Encoding.HBASE_SPARK, "string"), new byte[0])).isNull();
    assertThat(decode(codec(Encoding.BINARY, "string"), new byte[0])).hasToString("");
    assertThat(CellCodec.of(Encoding.BINARY, DataTypes.NullType, UTC).encode(row((Object) null), 0))
        .isNull();
  }

  @Test
  void rescalesDecimalsOnlyWhenNothingIsLost() {
    CellCodec codec = codec(Encoding.BINARY, "decimal(5,2)");

    assertThat(decode(codec, Bytes.toBytes(new BigDecimal("1.5000")))).hasToString("1.50");
    assertThat(decode(codec, Bytes.toBytes(new BigDecimal("1E+2")))).hasToString("100.00");
    assertThat(codec.encode(row(Decimal.apply("1.5")), 0))
        .isEqualTo(Bytes.toBytes(new BigDecimal("1.50")));
    assertThatThrownBy(() -> decode(codec, Bytes.toBytes(new BigDecimal("1.505"))))
        .hasMessageContaining("more than 2 decimal places");
    assertThatThrownBy(() -> decode(codec, Bytes.toBytes(new BigDecimal("1E+999999999"))))
        .hasMessageContaining("out of range");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "BINARY | int | 0000000000000001 | has 8 bytes, but int takes 4",
        "BINARY | bigint | '' | has 0 bytes",
        "BINARY | decimal(5,2) | 00000002 | has 4 bytes",
        "BINARY | string | FF | not valid UTF-8",
        "BINARY | timestamp | 7FFFFFFFFFFFFFFF | holds no timestamp",
        "FLINK | timestamp | 0000018CC7785001000007D0 | has 12 bytes",
        "FLINK | date | 0000018CC7785000 | has 8 bytes",
        "HBASE_SPARK | date | 0000018CC5C0DC00 | Set \"timeZone\"",
        "TEXT | int | 312E35 | fraction"
      })
  void refusesCellsOfAnotherLayout(Encoding encoding, String type, String hex, String message) {
    assertThatThrownBy(() -> decode(codec(encoding, type), HEX.parseHex(hex)))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesTypesThatAnEncodingCannotCarry() {
    assertThatThrownBy(() -> codec(Encoding.HBASE_SPARK, "array<int>"))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining("hbase-spark encoding cannot store a value of type array<int>");
    assertThatThrownBy(() -> codec(Encoding.BINARY, "array<interval day>"))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining("Cast it to string");
  }

  private static CellCodec codec(Encoding encoding, String type) {
    return CellCodec.of(encoding, DataType.fromDDL(type), UTC);
  }

  /** Decodes from the middle of a buffer that is then overwritten, as HBase's are. */
  private static Object decode(CellCodec codec, byte[] cell) {
    byte[] buffer = Bytes.add(new byte[] {9, 9}, cell, new byte[] {9});
    Object value = codec.decode(buffer, 2, cell.length);
    Arrays.fill(buffer, (byte) '?');
    return value;
  }

  private static byte[] hbaseBytes(String type, Object value) {
    return switch (type) {
      case "boolean" -> Bytes.toBytes((boolean) value);
      case "smallint" -> Bytes.toBytes((short) value);
      case "int" -> Bytes.toBytes((int) value);
      case "bigint" -> Bytes.toBytes((long) value);
      case "float" -> Bytes.toBytes((float) value);
      case "double" -> Bytes.toBytes((double) value);
      case "string" -> Bytes.toBytes(value.toString());
      default -> Bytes.toBytes(((Decimal) value).toJavaBigDecimal());
    };
  }
}
