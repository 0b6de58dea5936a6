package dev.sluice.cli;

import static dev.sluice.cli.JobFixture.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.JobFixture.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a query over a {@code cdc} table does with columns that were not sent. */
class PartialUpdatesIT {
  private static final String INSERT =
      "{'op_type': 'I', 'after': {'id': 1, 'a': 10, 'b': 20, 'c': 'x'}}\n";
  private static final String HBASE = "{'type': 'HBaseWrite', 'dest': 't', 'rowkey': 'id'}";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "select * from t | 'a': null | {'b': 20, 'c': 'x'}",
        "select id, a + id n, coalesce(b, 0) b from t | 'a': 5 | {'n': 6, 'b': 20}",
        "select id, a, name from t left join names on rowkey = c | 'a': 5 | {'a': 5, 'name': 'Ex'}",
        "select id, a, name from t left join names on rowkey = c | 'c': 'y' | {'a': 10}",
        "select id, a, b from t where a > 0 | 'a': 5 | {'a': 5, 'b': 20}",
        "select id, a, b from t where a > 7 | 'a': 5 |",
        "select id, a from t join names on rowkey = c | 'c': 'y' |",
        "select id, if(a = 0, raise_error('guarded'), b) b from t where a <> 0 | 'a': 0 |",
      })
  void cellsThatDependOnlyOnAbsentColumnsStay(String sql, String sent, String cells) {
    for (int batchSize : new int[] {1, 10}) {
      List<JsonNode> rows = run(sql, HBASE, batchSize, INSERT + update(sent)).lines();
      assertThat(rows.stream().map(row -> row.get("columns")).toList())
          .isEqualTo(cells == null ? List.of() : List.of(json(cells.replace('\'', '"'))));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "select id, a + b n from t | 'a': 5 | Cannot compute column 2",
        "select id, a from t where b > 0 | 'a': 5 | Cannot tell whether the query returns this row",
        "select id, a, b from t where a < 7 | 'a': 5 | new to the query's result",
        "select id, a, b from t | 'id': 2, 'a': 5 | under a new key",
      })
  void whatCannotBeComputedIsABadRecordThatNamesTheCaptureSetting(
      String sql, String sent, String problem) {
    for (int batchSize : new int[] {1, 10}) {
      assertThat(run(sql, HBASE, batchSize, INSERT + update(sent)).failedWith(1))
          .contains(problem, "'b'", "offset 1", "t.jsonl:2", "COMPRESSUPDATES");
    }
  }

  @Test
  void changesGoToKafkaAsUpsertsAndTombstonesOrInAnEnvelope() {
    String sinks =
        "{'type': 'KafkaWrite', 'dest': 'plain', 'key': 'id'}, {'type': 'KafkaWrite', 'dest': 'feed', 'cdc': 'ogg'}";
    List<JsonNode> records =
        run(
                "select id, a, b from t",
                sinks,
                10,
                INSERT + update("'a': 5") + "{'op_type': 'D', 'before': {'id': 1}}")
            .lines();

    assertThat(records.subList(0, 3))
        .extracting(record -> record.get("key").asText() + " " + record.get("value"))
        .containsExactly("1 {\"id\":1,\"a\":10,\"b\":20}", "1 {\"id\":1,\"a\":5}", "1 null");
    assertThat(records.subList(3, 6))
        .extracting(
            record -> record.get("key").asText() + " " + record.at("/value/op_type").asText())
        .containsExactly("{\"id\":1} I", "{\"id\":1} U", "{\"id\":1} D");
    assertThat(records.get(4).at("/value/after").has("b")).isFalse();

    String filtered = "select id, a, b, current_timestamp() at from t where a > 0";
    assertThat(run(filtered, sinks, 10, INSERT + update("'a': 5")).failedWith(1))
        .contains("new to the query's result");
    assertThat(run(filtered, sinks, 10, INSERT + update("'a': 0")).lines().get(3).toString())
        .contains("\"key\":\"{\\\"id\\\":1}\"", "\"D\"");
  }

  private static String update(String sent) {
    return "{'op_type': 'U', 'before': {'id': 1}, 'after': {"
        + (sent.contains("'id'") ? "" : "'id': 1, ")
        + sent
        + "}}\n";
  }

  private Outcome run(String sql, String sinks, int batchSize, String log) {
    return new JobFixture(
            directory,
            """
            {"name": "j", "batch": {"maxRecords": %d},
             "sources": [{"topic": "t", "format": "json", "cdc": "ogg", "key": ["id"], "columns": "id int, a int, b int, c string"}],
             "tables": [{"type": "hbase", "name": "names", "columns": "rowkey string, name string"}],
             "pipelines": [{"sql": "%s", "sinks": [%s]}]}\
            """
                .formatted(batchSize, sql, sinks.replace('\'', '"')))
        .tryOn("t", log.replace('\'', '"'), "names", "{\"rowkey\": \"x\", \"name\": \"Ex\"}");
  }
}
