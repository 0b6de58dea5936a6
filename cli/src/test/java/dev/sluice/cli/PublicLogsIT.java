package dev.sluice.cli;

import static dev.sluice.cli.JobFixture.data;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.JobFixture.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Change logs from other projects' tests leave the tables that those tests state. */
class PublicLogsIT extends LiveCase {
  private static final String PRODUCTS = "id int, name string, description string, weight float";

  @ParameterizedTest
  @CsvSource({
    "debezium/flink-mysql-products.jsonl, debezium/flink-mysql-products",
    "debezium/flink-postgres-products.jsonl, debezium/flink-postgres-products",
    "debezium/flink-postgres-products-wrapped.jsonl, debezium/flink-postgres-products-wrapped",
    "maxwell/seatunnel-filter-table.jsonl, maxwell/seatunnel-filter-table",
    "maxwell/flink-products.jsonl, maxwell/seatunnel-filter-table",
    "canal/flink-products.jsonl, maxwell/seatunnel-filter-table",
  })
  void products(String log, String expected) throws IOException {
    String envelope = log.substring(0, log.indexOf('/'));

    assertThat(table(mirror(envelope, "id", PRODUCTS, messages(log)))).isEqualTo(stated(expected));
  }

  @ParameterizedTest
  @ValueSource(strings = {"debezium", "ogg", "maxwell"})
  void aTableThatGainsColumns(String envelope) throws IOException {
    Outcome outcome =
        mirror(envelope, "id", PRODUCTS + ", age int, address string", evolution(envelope, 3));

    assertThat(table(outcome)).isEqualTo(stated(envelope + "/paimon-evolution"));
  }

  @ParameterizedTest
  @CsvSource({
    "debezium, debezium/flink-postgres-products-wrapped.jsonl, debezium/flink-postgres-products-wrapped",
    "maxwell, maxwell/flink-products.jsonl, maxwell/seatunnel-filter-table",
    "canal, canal/flink-products.jsonl, maxwell/seatunnel-filter-table",
    "ogg, , ogg/paimon-evolution",
  })
  void throughKafkaIntoHBase(String envelope, String log, String expected) throws IOException {
    kafka.createTopic(name, 1);
    hbase.createTable(name);
    send((log == null ? evolution(envelope, 3) : messages(log)).split("\n"));

    job("""
    "batch": {"maxRecords": 5},
    "sources": [{"topic": "#", "format": "json", "cdc": "%s", "key": ["id"],
                 "columns": "%s, age int, address string"}],
    "pipelines": [{"sql": "select id k, * from #",
                   "sinks": [{"type": "HBaseWrite", "dest": "#", "rowkey": "k", "encoding": "text"}]}]\
    """
            .formatted(envelope, PRODUCTS))
        .catchUp()
        .succeeded();

    Map<String, Map<String, String>> cells = new TreeMap<>();
    stated(expected).forEach((key, row) -> cells.put(key, asCells(row)));
    assertThat(hbase.textRows(name)).isEqualTo(cells);
  }

  @Test
  void twoCanalTablesMergedWhileTheirTypesWiden() throws IOException {
    String columns = "pt int, _id int, v1 string, v2 bigint, v3 decimal(8,3), v4 binary, v5 double";
    String select = "pt, _id, v1, v2, string(v3) v3, string(v4) v4, v5";

    assertThat(table(run(json("canal", columns), "pt, _id", select, evolution("canal", 5))))
        .isEqualTo(stated("canal/paimon-evolution"));
  }

  @Test
  void aSumThatFollowsUpdatesAndDeletes() throws IOException {
    String job =
        """
        {"name": "sums", "state": {"path": "state"},
         "sources": [{"topic": "log", "format": "json", "cdc": "debezium", "key": ["id"], "columns": "%s"}],
         "pipelines": [{"sql": "select name k, name, string(cast(sum(weight) as decimal(10,3))) sum_weight from log group by name",
                        "sinks": [{"type": "HBaseWrite", "dest": "t", "rowkey": "k"}]}]}\
        """;
    Outcome outcome =
        new JobFixture(directory, job.formatted(PRODUCTS))
            .tryOn("log", messages("debezium/flink-mysql-products.jsonl"));

    assertThat(table(outcome)).isEqualTo(stated("debezium/flink-mysql-products.sum-by-name"));
  }

  @Test
  void canalAmongItsDdl() throws IOException {
    String log = messages("canal/seatunnel-products.jsonl");

    assertThat(table(mirror("canal", "id", PRODUCTS.replace("float", "string"), log)))
        .isEqualTo(stated("canal/seatunnel-products"));
  }

  @Test
  void canalMovesTwoKeysAtOnce() throws IOException {
    List<String> log = messages("canal/risingwave-pk-update.jsonl").lines().toList();

    assertThat(table(mirror("canal", "v1", "v1 int, v2 int", log.get(0) + "\n" + log.get(1))))
        .containsOnlyKeys("5", "7");
    assertThat(table(mirror("canal", "v1", "v1 int, v2 int", String.join("\n", log)))).isEmpty();
  }

  @Test
  void customers() throws IOException {
    String log = messages("debezium/risingwave-mysql-customers.jsonl");

    assertThat(
            table(
                mirror(
                    "debezium",
                    "id",
                    "id int, first_name string, last_name string, email string",
                    log)))
        .isEqualTo(stated("debezium/risingwave-mysql-customers"));
  }

  @Test
  void mySqlNumbersAndTimes() throws IOException {
    String columns =
        "id int, f_bigint_unsigned string, f_numeric string, f_decimal string, f_float float, f_date date,"
            + " f_datetime string, f_timestamp timestamp, f_time string, f_tinyint tinyint,"
            + " f_tinyint_unsigned smallint, f_real double, f_year int";
    String select =
        columns
            .replaceAll(" \\w+(,|$)", "$1")
            .replace("f_timestamp", "replace(string(f_timestamp), char(32), char(84)) f_timestamp");
    String log = messages("debezium/seatunnel-mysql-all-types-wrapped.jsonl");

    assertThat(table(run(json("debezium", columns), "id", select, log)))
        .isEqualTo(stated("debezium/seatunnel-mysql-all-types-wrapped"));
  }

  @Test
  void upperCaseColumnsAndACompositeKey() throws IOException {
    String columns =
        "l_orderkey bigint, l_linenumber int, l_extendedprice decimal(12,2), l_shipdate date";
    String log = messages("debezium/risingwave-mysql-lineitem.jsonl");

    assertThat(table(mirror("debezium", "l_orderkey, l_linenumber", columns, log)))
        .containsOnlyKeys("56165|1", "56166|1", "56166|2")
        .extractingByKey("56165|1")
        .asString()
        .contains("55828.11", "1992-06-22");
  }

  @Test
  void aKafkaKeyThatIsNotJsonIsNotNeeded() throws IOException {
    String log = keyed(Files.readAllLines(data("debezium/risingwave-postgres-unusable-key.txt")));

    Map<String, JsonNode> table =
        table(mirror("debezium", "order_id", "order_id int, product_id int", log));

    assertThat(table).containsOnlyKeys("1", "2", "3");
    assertThat(table.get("1").get("product_id").asInt()).isEqualTo(3);
  }

  @Test
  void aDeleteWithNoKeyNamesTheCaptureSetting() throws IOException {
    String log = messages("debezium/flink-postgres-no-before.jsonl");

    assertThat(mirror("debezium", "id", PRODUCTS, log).failedWith(1))
        .contains("log.jsonl:16", "REPLICA IDENTITY FULL");
  }

  @Test
  void deletesInEachWrapping() throws IOException {
    String log =
        String.join(
            "\n",
            messages("debezium/paimon-evolution-1.txt"),
            "{\"op\": \"c\", \"after\": {\"id\": 1004}}",
            Files.readString(data("debezium/memiiso-mysql-schema-change.json")),
            messages("debezium/paimon-null-schema-delete.txt"));
    String key = Files.readString(data("debezium/memiiso-mysql-delete-key.json"));
    String delete = Files.readString(data("debezium/memiiso-mysql-delete-value.json"));

    assertThat(table(mirror("debezium", "id", PRODUCTS, log + "\n" + delete)))
        .containsOnlyKeys("102");
    assertThat(table(mirror("debezium", "id", PRODUCTS, log + "\n" + wrapped(key, "null"))))
        .containsOnlyKeys("102");
  }

  @Test
  void goldenGateRowsUpToATruncate() throws IOException {
    String columns =
        "cust_code string, order_date timestamp, product_code string, order_id int, product_price decimal(8,2)";
    String key = "cust_code, order_date, product_code, order_id";
    String log = messages("ogg/wasp-row-format.jsonl");
    String avro =
        "'format': 'avro', 'cdc': 'ogg', 'updates': 'full', 'schema': '"
            + data("avro/ogg/wasp-row-format.avsc")
            + "'";

    assertThat(mirror("ogg", key, columns, log).failedWith(1)).contains("log.jsonl:4", "truncated");
    assertThat(table(run(json("ogg", columns) + ", 'onError': 'skip'", key, "*", log)))
        .containsOnlyKeys("WILL|1994-09-30 15:33:00|CAR|144", "BILL|1995-12-31 15:00:00|CAR|765");
    assertThat(run(avro, key, "*", log).failedWith(1)).contains("log.jsonl:4", "truncated");
  }

  @Test
  void maxwellBootstrapAndDdl() throws IOException {
    String log =
        messages("maxwell/maxwell-docs-bootstrap.jsonl")
            + "\n"
            + messages("maxwell/maxwell-docs-ddl.jsonl");

    assertThat(table(mirror("maxwell", "txt", "txt string", log)))
        .containsOnlyKeys("hello", "bootstrap!");
  }

  @Test
  void maxwellKeepsEveryDigitAndAColumnThatWasNotSent() throws IOException {
    String log =
        messages("maxwell/maxwell-user-insert.json")
            + "\n"
            + messages("maxwell/maxwell-user-update.json");

    assertThat(
            mirror("maxwell", "userid", "userid int, doublefield decimal(19,9)", log)
                .succeeded()
                .out())
        .contains("4500000001.512456777");
  }

  @Test
  void maxwellTimesAndFlags() throws IOException {
    String log = messages("maxwell/risingwave-people.jsonl");

    Map<String, JsonNode> table =
        table(
            mirror(
                "maxwell", "id", "id int, name string, is_adult boolean, birthday timestamp", log));

    assertThat(table).containsOnlyKeys("1", "2");
    assertThat(table.get("2").toString()).contains("chi", "true", "1999-12-31T16:00:01");
  }

  @ParameterizedTest
  @ValueSource(strings = {"compact", "non-compact"})
  void debeziumAvroEndingInATombstone(String kind) throws IOException {
    List<String> lines =
        Files.readAllLines(data("avro/debezium/risingwave-orders-" + kind + ".txt"));
    Files.writeString(directory.resolve("orders.avsc"), lines.get(0).split("\\^")[1]);
    String source = "'format': 'avro', 'cdc': 'debezium', 'schema': 'orders.avsc'";

    assertThat(table(run(source, "order_id", "*", keyed(lines.subList(1, lines.size())))))
        .containsOnlyKeys("2", "3");
  }

  /** Some logs open with a licence. */
  private static String messages(String log) throws IOException {
    return Files.readAllLines(data(log)).stream()
        .filter(line -> line.startsWith("{"))
        .collect(Collectors.joining("\n"));
  }

  private static String evolution(String envelope, int files) throws IOException {
    List<String> parts = new ArrayList<>();
    for (int number : IntStream.rangeClosed(1, files).toArray()) {
      parts.add(messages(envelope + "/paimon-evolution-" + number + ".txt"));
    }
    return String.join("\n", parts);
  }

  /** From lines of key^value. */
  private static String keyed(List<String> lines) {
    return lines.stream()
        .filter(line -> !line.isBlank())
        .map(line -> line.split("\\^", 2))
        .map(parts ->
            wrapped(
                parts[0].startsWith("{") ? parts[0] : '"' + parts[0] + '"',
                parts[1].isBlank() ? "null" : parts[1]))
        .collect(Collectors.joining("\n"));
  }

  private static String wrapped(String key, String value) {
    return "{\"topic.key\": " + key + ", \"topic.value\": " + value + "}";
  }

  private static String json(String envelope, String columns) {
    return "'format': 'json', 'cdc': '" + envelope + "', 'columns': '" + columns + "'";
  }

  private Outcome mirror(String envelope, String key, String columns, String log) {
    return run(json(envelope, columns), key, "*", log);
  }

  /** Writes the selected columns to HBase, under the key's parts joined by a bar. */
  private Outcome run(String source, String key, String select, String log) {
    String job =
        """
        {'name': 'j', 'sources': [{'topic': 'log', 'key': ['%s'], %s}],
         'pipelines': [{'sql': 'select concat_ws(`|`, %s) k, %s from log',
                        'sinks': [{'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'k'}]}]}\
        """
            .formatted(key.replace(", ", "', '"), source, key, select);
    return new JobFixture(directory, job.replace('\'', '"').replace('`', '\'')).tryOn("log", log);
  }

  private static Map<String, JsonNode> table(Outcome outcome) {
    Map<String, JsonNode> table = new TreeMap<>();
    outcome.lines().forEach(row -> table.put(row.get("rowkey").asText(), row.get("columns")));
    return table;
  }

  /** A null has no cell. */
  private static Map<String, JsonNode> stated(String name) throws IOException {
    Map<String, JsonNode> table = new TreeMap<>();
    JobFixture.json(Files.readString(data(name + ".expected.json")))
        .properties()
        .forEach(row -> table.put(row.getKey(), ((ObjectNode) row.getValue()).removeNulls()));
    return table;
  }

  private static Map<String, String> asCells(JsonNode row) {
    return row.properties().stream()
        .collect(Collectors.toMap(cell -> "f:" + cell.getKey(), cell -> cell.getValue().asText()));
  }
}
