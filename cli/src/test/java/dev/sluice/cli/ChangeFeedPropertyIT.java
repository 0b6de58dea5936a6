package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.ModelDatabase.Change;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** After any changes in any envelope, HBase holds what the query returns from the database. */
class ChangeFeedPropertyIT extends LiveCase {
  private static final String COLUMNS =
      "id int, status string, customer string, amount int, note string";
  private static final Map<String, String> QUERIES =
      Map.of(
          "mirror",
              "select concat('o', id) k, status, amount * 2 twice, note, name from orders left join customers on rowkey = customer",
          "open",
              "select concat('o', id) k, amount, note, name from orders left join customers on rowkey = customer where status <> 'void'");
  private static final String CUSTOMERS =
      """
      {"rowkey": "c0", "name": "Ada"}
      {"rowkey": "c1", "name": "Bo"}
      {"rowkey": "c2", "name": "Cy"}\
      """;

  @ParameterizedTest(name = "{0}, batches of {1}")
  @CsvSource({
    "DEBEZIUM, 3",
    "DEBEZIUM, 1000",
    "OGG, 7",
    "OGG, 1000",
    "CANAL, 11",
    "CANAL, 1000",
    "MAXWELL, 19",
    "MAXWELL, 1000"
  })
  void hbaseEqualsTheQueryOnTheModel(Envelope envelope, int batchSize) {
    JobFixture job = prepare(envelope, batchSize);
    Random random = new Random(envelope.name().hashCode() + batchSize);
    ModelDatabase database = new ModelDatabase(random);
    List<String> log = new ArrayList<>();
    for (int transaction = 0; transaction < Math.min(300, 20 * batchSize); transaction++) {
      int start = log.size();
      for (Change change : database.transact()) {
        log.add(
            random.nextBoolean() && canBePartial(change)
                ? envelope.partial(change, "id", "status")
                : envelope.full(change));
      }
      // A connector that restarts sends its last transaction again.
      if (random.nextInt(8) == 0) {
        log.addAll(List.copyOf(log.subList(start, log.size())));
      }
    }
    log.forEach(message -> post(null, message));
    kafka.producer().flush();
    job.catchUp().succeeded();

    BatchOracle oracle =
        new BatchOracle()
            .table("orders", COLUMNS, database.jsonLines())
            .table("customers", "rowkey string, name string", CUSTOMERS);
    QUERIES.forEach((table, sql) ->
        assertThat(hbase.textRows(name + "_" + table))
            .as(table)
            .isNotEmpty()
            .isEqualTo(cells(oracle.query(sql))));
  }

  /**
   * A row that moves to a new key or enters the filter must come whole: see {@link
   * PartialUpdatesIT}.
   */
  private static boolean canBePartial(Change change) {
    return !change.changesKey()
        && (change.before() == null
            || change.after() == null
            || !isOpen(change.after())
            || isOpen(change.before()));
  }

  private static boolean isOpen(JsonNode row) {
    return row.hasNonNull("status") && !row.get("status").asText().equals("void");
  }

  private JobFixture prepare(Envelope envelope, int batchSize) {
    kafka.createTopic(name, 1);
    hbase.createTable(name);
    CUSTOMERS
        .lines()
        .map(JobFixture::json)
        .forEach(row ->
            hbase.put(
                name,
                row.get("rowkey").asText(),
                Map.of("f:name", row.get("name").asText().getBytes(UTF_8))));
    StringBuilder pipelines = new StringBuilder();
    QUERIES.forEach((table, sql) -> {
      hbase.createTable(name + "_" + table);
      pipelines.append(
          """
          {"sql": "%s", "sinks": [{"type": "HBaseWrite", "dest": "#_%s", "rowkey": "k", "encoding": "text"}]},\
          """
              .formatted(sql, table));
    });
    return job(
        """
        "batch": {"maxRecords": %d},
        "sources": [{"topic": "#", "table": "orders", "format": "json", "cdc": "%s", "key": ["id"], "columns": "%s"}],
        "tables": [{"type": "hbase", "name": "customers", "table": "#", "columns": "rowkey string, name string"}],
        "pipelines": [%s]\
        """
            .formatted(batchSize, envelope, COLUMNS, pipelines));
  }

  private static Map<String, Map<String, String>> cells(List<JsonNode> rows) {
    Map<String, Map<String, String>> table = new TreeMap<>();
    for (JsonNode row : rows) {
      row.properties().stream()
          .filter(column -> !column.getKey().equals("k") && !column.getValue().isNull())
          .forEach(column ->
              table
                  .computeIfAbsent(row.get("k").asText(), key -> new HashMap<>())
                  .put("f:" + column.getKey(), column.getValue().asText()));
    }
    return table;
  }
}
