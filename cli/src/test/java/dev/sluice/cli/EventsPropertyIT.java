package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random inserts, updates and deletes leave the table that a model predicts, however they are cut.
 */
class EventsPropertyIT extends LiveCase {
  private static final String SELECT =
      "select e.id, e.a, e.b, l.label, e.op_type from events e left join labels l on l.rowkey = e.a";
  private static final Map<String, String> PLANS =
      Map.of(
          "plain",
          "\"sql\": \"" + SELECT + "\"",
          "shuffled",
          "\"sql\": \"" + SELECT + " distribute by b sort by b desc\"",
          "union",
          "\"sql\": \""
              + SELECT
              + " where e.op_type = 'D' union all "
              + SELECT
              + " where e.op_type <> 'D'\"",
          "split",
          "\"sql\": \""
              + SELECT
              + " where e.op_type = 'D'\", "
              + sinks("split")
              + "}, {\"sql\": \""
              + SELECT
              + " where e.op_type <> 'D'\"",
          "sorted",
          "\"scope\": \"batch\", \"sql\": \"" + SELECT + " order by b\"");

  @ParameterizedTest(name = "seed {0}, batches of {1}")
  @CsvSource({"1, 3, 60", "2, 17, 200", "3, 100000, 400"})
  void leavesTheModelsTables(int seed, int batchSize, int changes) {
    kafka.createTopic(name, 3);
    List.of("", "_labels").forEach(table -> hbase.createTable(name + table));
    hbase.put(name + "_labels", "0", Map.of("f:label", "zero".getBytes()));
    hbase.put(name + "_labels", "1", Map.of("f:label", "one".getBytes()));
    StringBuilder pipelines = new StringBuilder();
    Map<String, Map<String, Map<String, String>>> models = new TreeMap<>();
    PLANS.forEach((plan, sql) -> {
      hbase.createTable(name + "_" + plan);
      models.put(plan, new TreeMap<>());
      pipelines.append("{" + sql + ", " + sinks(plan) + "},");
    });
    JobFixture job =
        job(
            """
            "batch": {"maxRecords": %d},
            "sources": [{"topic": "#", "table": "events", "format": "json", "columns": "id string, a string, b int, op_type string"}],
            "tables": [{"type": "hbase", "name": "labels", "table": "#_labels", "columns": "rowkey string, label string"}],
            "pipelines": [%s]\
            """
                .formatted(batchSize, pipelines));

    Random random = new Random(seed);
    for (int run = 0; run < 2; run++) {
      for (int i = 0; i < changes / 2; i++) {
        change(random, models);
      }
      kafka.producer().flush();
      job.catchUp().succeeded();
      models.forEach((plan, model) ->
          assertThat(hbase.textRows(name + "_" + plan)).as(plan).isNotEmpty().isEqualTo(model));
    }
  }

  private void change(Random random, Map<String, Map<String, Map<String, String>>> models) {
    String id = "k" + random.nextInt(12);
    char operation = "IUUD".charAt(random.nextInt(4));
    String a = random.nextInt(4) == 0 ? null : "" + random.nextInt(3);
    String b = random.nextInt(4) == 0 ? null : "" + random.nextInt(1000);
    post(
        id,
        "{\"id\": \"%s\", \"a\": %s, \"b\": %s, \"op_type\": \"%s\"}"
            .formatted(id, a == null ? null : '"' + a + '"', b, operation));

    Map<String, String> cells = new HashMap<>();
    cells.put("f:a", a);
    cells.put("f:b", b);
    cells.put("f:label", a == null ? null : Map.of("0", "zero", "1", "one").get(a));
    cells.values().removeIf(value -> value == null);
    models.forEach((plan, model) -> {
      if (operation == 'D' || !plan.equals("union")) {
        model.remove(id);
      }
      if (operation != 'D' && !cells.isEmpty()) {
        model.computeIfAbsent(id, key -> new HashMap<>()).putAll(cells);
      }
    });
  }

  private static String sinks(String plan) {
    return """
    "sinks": [{"type": "HBaseWrite", "dest": "#_%s", "rowkey": "id", "encoding": "text", "nulls": "%s", "delete": "%s"}]\
    """
        .formatted(
            plan,
            plan.equals("union") ? "keep" : "clear",
            plan.equals("shuffled") ? "row" : "columns");
  }
}
