package dev.sluice.formats.cdc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.core.Message;
import dev.sluice.core.PlainMessage;
import dev.sluice.formats.Decoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MySQL's types, in messages from other projects' tests. */
class PublicSamplesTest {
  private static final String PAIMON =
      "_id int, _numeric decimal(8,3), _fixed decimal(38,3), _bigint_unsigned decimal(20,0), _date date,"
          + " _datetime3 timestamp, _datetime6 timestamp, _time string, _varbin binary, _boolean boolean,"
          + " _json map<string,string>";
  private static final String PAIMON_ROW =
      "INSERT 1|12345.110|123456789876543212345678987654321.110|20000000000|2023-03-23"
          + "|2023-03-23T14:30:05.123Z|2023-03-23T14:30:05.123456Z|10:13:23|6d6f7265206279746573|true|[a]=[b]";

  private static Path sample(String name) {
    Path file = Path.of(System.getProperty("sluice.root"), "../shared/data", name);
    assumeTrue(Files.exists(file), "Skipped: the public test data is not at " + file);
    return file;
  }

  private static Message line(String log, int index) throws IOException {
    List<String> lines =
        Files.readAllLines(sample(log)).stream().filter(line -> line.startsWith("{")).toList();
    return PlainMessage.of(null, lines.get(index).getBytes(UTF_8));
  }

  private static Message flinkCdc(String kind, String event) throws IOException {
    JsonNode both =
        new ObjectMapper()
            .readTree(sample("debezium/flinkcdc-mysql-all-types-" + kind + ".json").toFile());
    return PlainMessage.of(null, both.get(event).toString().getBytes(UTF_8));
  }

  private static Decoding feed(String envelope, String columns, String more) {
    String key = columns.substring(0, columns.indexOf(' '));
    return Decoding.of(
        "'format': 'json', 'cdc': '%s', 'key': ['%s'], 'columns': '%s'%s"
            .formatted(envelope, key, columns, more));
  }

  @Test
  void debeziumAndCanalAgreeOnOneRow() throws IOException {
    Decoding debezium = feed("debezium", PAIMON, "");

    assertThat(debezium.rows(line("debezium/paimon-mysql-all-types-wrapped.txt", 0)))
        .containsExactly(PAIMON_ROW);
    assertThat(debezium.rows(line("debezium/paimon-keyed-all-types-wrapped.txt", 1)))
        .containsExactly(PAIMON_ROW);
    assertThat(feed("canal", PAIMON, "").rows(line("canal/paimon-all-types.txt", 0)))
        .containsExactly(PAIMON_ROW, "INSERT 2" + "|null".repeat(10));
  }

  @Test
  void longDecimalsZonedTimesAndGeometry() throws IOException {
    String columns =
        "_id int, _big_decimal decimal(38,10), _timestamp timestamp, _point struct<x:double,y:double>";

    assertThat(
            feed("debezium", columns, "")
                .rows(line("debezium/paimon-mysql-all-types-wrapped.txt", 0)))
        .containsExactly(
            "INSERT 1|2222222222222222300000001111.1234567890|2023-03-23T22:00:10.123456Z|{1.0,1.0}");
  }

  @Test
  void canalsBytesAreDebeziums() throws IOException {
    // MySQL stores four bytes of spatial reference before the shape.
    List<String> shape =
        feed("debezium", "_id int, `_point.wkb` binary", "")
            .rows(line("debezium/paimon-mysql-all-types-wrapped.txt", 0));

    assertThat(
            feed("canal", "_id int, _point binary", "").rows(line("canal/paimon-all-types.txt", 0)))
        .startsWith(shape.get(0).replace("|", "|00000000"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"expected_snapshot", "expected_binlog"})
  void base64DecimalsMatchTheirAnswerKey(String event) throws IOException {
    String columns =
        "id decimal(20,0), big_un_c decimal(20,0), decimal_c decimal(8,4), decimal_un_z_c decimal(8,4),"
            + " numeric_c decimal(6,0), big_decimal_c decimal(38,1), date_c date, datetime6_c timestamp";
    Decoding feed = feed("debezium", columns, ", 'timestampUnit': 'us'");

    assertThat(feed.rows(flinkCdc("base64-decimals", event)))
        .isEqualTo(feed.rows(flinkCdc("numeric-decimals", event)))
        .singleElement()
        .asString()
        .endsWith(
            " 1|18446744073709551615|123.4567|123.4569|346|34567892.1|2020-07-17|2020-07-17T18:00:22.123456Z");
  }

  @Test
  void anEmbeddedSchemaGivesEachColumnItsUnit() throws IOException {
    Decoding feed =
        feed(
            "debezium",
            "int_c int, decimal_c decimal(8,4), time_c string, datetime3_c timestamp, datetime6_c timestamp",
            "");

    assertThat(feed.rows(flinkCdc("wrapped", "expected_snapshot")))
        .containsExactly(
            "INSERT 2147483647|123.4567|18:00:22|2020-07-17T18:00:22.123Z|2020-07-17T18:00:22.123456Z");
  }
}
