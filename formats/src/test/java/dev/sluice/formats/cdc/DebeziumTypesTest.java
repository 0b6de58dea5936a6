package dev.sluice.formats.cdc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.formats.Decoding;
import java.math.BigDecimal;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DebeziumTypesTest {
  private static final String DECIMAL =
      "'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'%d'}";

  private static Decoding column(String type, String more) {
    return Decoding.of(
            "'format': 'json', 'cdc': 'debezium', 'key': ['id'], 'columns': 'id int, v "
                + type
                + "'"
                + (more == null ? "" : ", " + more),
            ZoneId.of("Asia/Shanghai"))
        .only(1);
  }

  private static String bare(String value) {
    return "{'after':{'id':1,'v':" + value + "},'op':'u'}";
  }

  private static String schema(String field) {
    return "'schema':{'fields':[{'field':'after','fields':[{'field':'V'," + field + "}]}]}";
  }

  private static String wrapped(String field, String value) {
    return "{" + schema(field) + ",'payload':" + bare(value) + "}";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          time.Date           | date      | -1                  | 1969-12-31
          time.Date           | string    | 19439               | 2023-03-23
          time.Date           | int       | 19439               | 19439
          time.Timestamp      | timestamp | 1679581805123       | 2023-03-23T06:30:05.123Z
          time.Timestamp      | date      | 1679529600000       | 2023-03-23
          time.MicroTimestamp | string    | 1679581805123456    | 2023-03-23T14:30:05.123456
          time.NanoTimestamp  | timestamp | 1679581805123456789 | 2023-03-23T06:30:05.123456Z
          time.ZonedTimestamp | timestamp | '2023-03-23T07:10:00Z' | 2023-03-23T07:10:00Z
          time.Time           | string    | 36803500            | 10:13:23.5
          time.MicroTime      | string    | -3020399000000      | -838:59:59
          data.VariableScaleDecimal | string | {'scale':3,'value':'/w=='} | -0.001
          """)
  void goesByTheEmbeddedSchema(String name, String type, String value, String expected) {
    assertThat(column(type, null).rows(wrapped("'name':'io.debezium." + name + "'", value)))
        .containsExactly("UPDATE " + expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          decimal(9,4) | 'EtaH'                     |                       | 123.4567
          decimal(9,4) | '1.25'                     |                       | 1.2500
          decimal(9,4) | {'scale':1,'value':'Dw=='} |                       | 1.5000
          decimal(9,0) | '1234'                     | 'decimals': 'text'    | 1234
          decimal(9,0) | '1234'                     | 'decimals': 'base64'  | -2658824
          bigint       | 'AVo='                     | 'decimals': 'base64'  | 346
          array<date>  | [1,null]                   |                       | [1970-01-02,null]
          timestamp    | 1679581805123              | 'timestampUnit': 'ms' | 2023-03-23T06:30:05.123Z
          binary       | 'X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==' |       | ?
          array<string> | ['__debezium_unavailable_value'] |                | ?
          """)
  void elseByTheDeclaredType(String type, String value, String settings, String expected) {
    assertThat(column(type, settings).rows(bare(value))).containsExactly("UPDATE " + expected);
  }

  @Test
  void guessesNothing() {
    assertThat(column("timestamp", null).refusal(bare("1679581805123")))
        .contains("'v'", "timestampUnit");
    assertThat(column("decimal(9,0)", null).refusal(bare("'1234'")))
        .contains("'v'", "\"decimals\"");
    assertThat(column("bigint", null).refusal(bare("'AVo='"))).contains("'v'", "\"decimals\"");
    assertThat(column("date", null).refusal(bare("1679529600000"))).contains("not a count of days");
    assertThat(column("decimal(9,2)", null).refusal(wrapped(DECIMAL.formatted(4), "'EtaH'")))
        .contains("123.4567", "more than 2 decimal places");
  }

  @Test
  void followsASchemaThatChangesWhereverItStands() {
    Decoding column = column("decimal(38,20)", null);
    for (int i = 0; i < 100; i++) {
      int scale = i % 3 == 0 ? i % 20 : i % 2;
      String field = DECIMAL.formatted(scale);
      String message =
          i % 5 == 0
              ? "{'payload':" + bare("'AQ=='") + "," + schema(field) + "}"
              : wrapped(field, "'AQ=='");

      assertThat(column.rows(message))
          .containsExactly("UPDATE " + BigDecimal.valueOf(1, scale).setScale(20).toPlainString());
    }
    assertThat(
            column("array<decimal(9,4)>", null)
                .rows(wrapped("'items':{" + DECIMAL.formatted(1) + "}", "['AQ==']")))
        .containsExactly("UPDATE [0.1000]");
  }
}
