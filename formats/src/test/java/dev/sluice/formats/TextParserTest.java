package dev.sluice.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.BadRecordException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextParserTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

  private static String parse(DataType type, String text) {
    return Decoding.show(TextParser.of(type, BERLIN).parse(text), type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tinyint       | -128                                 | -128
          int           | ' +007 '                             | 7
          int           | 39.0                                 | 39
          int           | 1e3                                  | 1000
          bigint        | -9223372036854775808                 | -9223372036854775808
          decimal(4,2)  | .5                                   | 0.50
          decimal(4,2)  | 12.3400                              | 12.34
          decimal(4,2)  | 0e999999999                          | 0.00
          float         | 3.140000104904175                    | 3.14
          double        | -inf                                 | -Infinity
          boolean       | Yes                                  | true
          boolean       | 0                                    | false
          binary        | AQID                                 | 010203
          array<date>   | ["2024-01-02",null]                  | [2024-01-02,null]
          date          | 2024/1/2                             | 2024-01-02
          date          | 20240102                             | 2024-01-02
          date          | 02.01.2024                           | 2024-01-02
          date          | 02-JAN-2024                          | 2024-01-02
          date          | January 2, 2024                      | 2024-01-02
          date          | 2024-01-02T00:00:00Z                 | 2024-01-02
          timestamp     | 2024-01-02                           | 2024-01-01T23:00:00Z
          timestamp     | 2024-07-02 03:04                     | 2024-07-02T01:04:00Z
          timestamp     | 1994-09-30:15:33:00                  | 1994-09-30T14:33:00Z
          timestamp     | 2024-01-02T03:04:05.123456789Z       | 2024-01-02T03:04:05.123456Z
          timestamp     | 2024-01-02 03:04:05.5 -0530          | 2024-01-02T08:34:05.500Z
          timestamp     | 2024-01-02 03:04:05+02               | 2024-01-02T01:04:05Z
          timestamp     | 2024-01-02 03:04:05 UTC              | 2024-01-02T03:04:05Z
          timestamp     | 2024-01-02 03:04:05 Asia/Tokyo       | 2024-01-01T18:04:05Z
          timestamp     | 2024-01-02T03:04+09:00[Asia/Tokyo]   | 2024-01-01T18:04:00Z
          timestamp     | Tue, 2 Jan 2024 03:04:05 GMT         | 2024-01-02T03:04:05Z
          timestamp     | Jan 2, 2024 3:04 PM                  | 2024-01-02T14:04:00Z
          timestamp     | 20240102T030405Z                     | 2024-01-02T03:04:05Z
          timestamp_ntz | 2024-01-02 03:04:05                  | 2024-01-02T03:04:05Z
          """)
  void reads(String type, String text, String expected) {
    assertThat(parse(DataType.fromDDL(type), text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tinyint      | 128                     | out of range
          int          | 2147483648              | out of range
          bigint       | 9223372036854775808     | out of range
          bigint       | 1e999999999             | out of range
          int          | 1.5                     | fraction
          int          | 1e-999999999            | fraction
          int          | ''                      | not a number
          int          | -                       | not a number
          decimal(4,2) | 100                     | out of range
          decimal(4,2) | 1.234                   | more than 2 decimal places
          double       | 1,234                   | comma
          double       | 5d                      | not a number
          double       | 0x1p3                   | not a number
          float        | 1e39                    | out of range
          boolean      | 2                       | expected true
          binary       | a b                     | Base64
          date         | 01/02/2024              | day or the month first
          date         | 2023-02-29              | not a valid date
          date         | 0000-00-00              | not a valid date
          date         | 2024-01-02 03:04:05     | time of day would be lost
          timestamp    | 2024-01-02 24:00:01     | not a valid date
          timestamp    | 2024-01-02 03:04:05 CST | not a valid date
          timestamp    | 1700000000              | timestampUnit
          timestamp    | 1701011200000           | timestampUnit
          timestamp    | 17010112000000          | timestampUnit
          """)
  void refuses(String type, String text, String reason) {
    assertThatThrownBy(() -> parse(DataType.fromDDL(type), text))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContainingAll("'" + text + "' as " + type, reason);
  }

  @Test
  void countsFrom1970InTheGivenUnit() {
    TextParser seconds =
        TextParser.of(DataTypes.TimestampType, BERLIN, Optional.of(TimeUnit.SECONDS));

    assertThat(seconds.parse("-1.5")).isEqualTo(-1_500_000L);
    assertThat(seconds.parse("1700000000")).isEqualTo(1_700_000_000_000_000L);
    assertThatThrownBy(() -> seconds.parse("1700000000000"))
        .hasMessageContaining("in seconds it is outside the years");
  }

  @Test
  void keepsADecimalExactlyWhenBigDecimalCan() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      BigDecimal value =
          new BigDecimal(new BigInteger(1 + random.nextInt(90), random), random.nextInt(12));
      value = random.nextBoolean() ? value : value.negate();
      int precision = 1 + random.nextInt(38);
      int scale = random.nextInt(precision + 1);
      DataType type = DataTypes.createDecimalType(precision, scale);
      String text = value.toPlainString();
      BigDecimal shifted = value.movePointRight(scale);
      if (shifted.remainder(BigDecimal.ONE).signum() == 0
          && shifted.abs().compareTo(BigDecimal.TEN.pow(precision)) < 0) {
        assertThat(parse(type, text))
            .as("%s", type)
            .isEqualTo(value.setScale(scale).toPlainString());
      } else {
        assertThatThrownBy(() -> parse(type, text), "%s as %s", text, type)
            .hasMessageContaining(text);
      }
    }
  }

  @Test
  void readsWhatJavaTimeWrites() {
    Random random = new Random(2);
    List<DateTimeFormatter> zoned =
        List.of(
            DateTimeFormatter.ISO_OFFSET_DATE_TIME,
            DateTimeFormatter.ofPattern("uuuu/MM/dd HH:mm:ss.SSSSSS xx"));
    for (int i = 0; i < 3000; i++) {
      Instant instant =
          Instant.EPOCH.plus(
              random.nextLong(-2_000_000_000_000_000L, 9_000_000_000_000_000L), ChronoUnit.MICROS);
      ZonedDateTime time = instant.atZone(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-72, 73)));
      ZonedDateTime local = instant.atZone(BERLIN).withEarlierOffsetAtOverlap();

      assertThat(parse(DataTypes.TimestampType, zoned.get(i % 2).format(time)))
          .isEqualTo(instant.toString());
      assertThat(parse(DataTypes.TimestampType, local.toLocalDateTime().toString()))
          .isEqualTo(local.toInstant().toString());
    }
  }
}
