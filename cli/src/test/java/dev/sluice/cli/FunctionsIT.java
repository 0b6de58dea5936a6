package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Users' functions and the built-in ones, through {@code try} and {@code check}. */
class FunctionsIT {
  private static final String PACKAGE = "dev.sluice.cli.functions.";

  @TempDir Path directory;

  @Test
  void everyKindOfFunctionRuns() throws IOException {
    Path home = JobFixture.ROOT.resolve("cli/src/test/resources/functions");
    assertThat(
            new JobFixture(directory, Files.readString(home.resolve("job.json")))
                .tryOn("t", Files.readString(home.resolve("t.jsonl")))
                .lines())
        .containsExactlyInAnyOrderElementsOf(
            Files.readAllLines(home.resolve("expected.jsonl")).stream()
                .map(JobFixture::json)
                .toList());
  }

  @Test
  void checkGivesEachMistakeOnceWithItsLine() {
    String errors =
        new JobFixture(
                directory,
                """
                {"name": "j", "kafka": {"bootstrap.servers": "127.0.0.1:1"}, "functions": [
                  {"name": "lost", "class": "com.acme.Lost", "method": "f"},
                  {"name": "typo", "class": "#Scalars",
                   "method": "twise"},
                  {"name": "bare", "class": "#Scalars"},
                  {"name": "odd", "class": "#Scalars", "method": "thread"},
                  {"name": "own", "class": "java.lang.String", "method": "length"},
                  {"name": "kept", "class": "#Aggregates.Unstorable"},
                  {"name": "kind", "class": "#Scalars", "method": "kind"},
                  {"name": "pad", "class": "org.apache.hadoop.hive.ql.udf.generic.GenericUDFLpad"}],
                 "sources": [{"topic": "t", "format": "json", "columns": "s string, b boolean"}],
                 "pipelines": [
                  {"sql": "select LOST(s), typo(s) from t", "sinks": [{"type": "Console"}]},
                  {"sql": "select s,
                                  kind(b) from t", "sinks": [{"type": "Console"}]},
                  {"sql": "select kind(null) from t", "sinks": [{"type": "Console"}]},
                  {"sql": "select pad(s) from t", "sinks": [{"type": "Console"}]},
                  {"sql": "select salt(s, length(s)) from t", "sinks": [{"type": "Console"}]}]}\
                """
                    .replace("#", PACKAGE))
            .sluice("check")
            .failedWith(2);
    assertThat(errors.lines().filter(line -> line.contains("job.json:")))
        .as(errors)
        .satisfiesExactly(
            line -> assertThat(line).contains("json:2:", "com.acme.Lost", "--jars"),
            line -> assertThat(line).contains("json:4:", "'twise'", "twice"),
            line -> assertThat(line).contains("json:5:", "Give a \"method\"", "twice"),
            line -> assertThat(line).contains("json:6:", "java.lang.Thread has no SQL type"),
            line -> assertThat(line).contains("json:7:", "not static"),
            line -> assertThat(line).contains("json:8:", "Unstorable.any", "Optional"),
            line -> assertThat(line).contains("json:15:", "(boolean)", "kind(List<Long>)", "Cast"),
            line -> assertThat(line).contains("json:16:", "kind(String)", "equally well"),
            line -> assertThat(line).contains("json:17:", "pad(s)", "three arguments"),
            line -> assertThat(line).contains("json:18:", "salt(id, 16)"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Scalars", "method": "unreadable | f(s, none) | IOException: cannot read it, caused by NumberFormatException: no digits, at Scalars.java: | Argument 2 was null
          OfHive.Shout                    | f(s)       | IllegalStateException: nothing to shout, at OfHive.java: | Shout
          Aggregates.Squares              | f(n)       | ArithmeticException: long overflow | Squares
          """)
  void aFunctionThatThrowsIsNamedWithItsCause(String code, String call, String cause, String more) {
    JobFixture job =
        new JobFixture(
            directory,
            """
            {"name": "j", "kafka": {"bootstrap.servers": "127.0.0.1:1"}, "state": {"path": "state", "buckets": 1},
             "functions": [{"name": "f", "class": "%s"}],
             "sources": [{"topic": "t", "format": "json", "columns": "s string, none string, n bigint"}],
             "pipelines": [{"sql": "select %s v from t", "sinks": [{"type": "Console"}]}]}\
            """
                .formatted(PACKAGE + code, call));
    assertThat(job.tryOn("t", "{\"s\": \"\", \"n\": 9000000000}").failedWith(1))
        .contains("The function f (" + PACKAGE, cause, more);
  }

  @Test
  void theBuiltInsMakeTheRowKeyOfATableThatAnotherJobJoins() {
    String table =
        """
        "tables": [{"type": "hbase", "name": "visits", "columns": "rowkey binary, page string"}]\
        """;
    String key = "row_key(salt(who, 8), who, reverse_timestamp(at))";
    String visits =
        new JobFixture(
                directory,
                """
                {"name": "j", "kafka": {"bootstrap.servers": "127.0.0.1:1"}, %s,
                 "sources": [{"topic": "t", "format": "json", "cdc": "debezium", "key": ["who", "at"],
                              "columns": "who int, at bigint, page string"}],
                 "pipelines": [{"sql": "select %s id, page from t",
                                "sinks": [{"type": "HBaseWrite", "dest": "visits", "rowkey": "id"}]}]}\
                """
                    .formatted(table, key))
            .tryOn(
                "t",
                """
                {"op": "c", "after": {"who": 7, "at": 1, "page": "first"}}
                {"op": "c", "after": {"who": 7, "at": 2, "page": "gone"}}
                {"op": "c", "after": {"who": 7, "at": 300, "page": "last"}}
                {"op": "d", "before": {"who": 7, "at": 2}}\
                """)
            .succeeded()
            .out();
    assertThat(visits.lines().map(line -> JobFixture.json(line).at("/columns/page").asText()))
        .containsExactly("last", "first");

    List<JsonNode> joined =
        new JobFixture(
                directory,
                """
                {"name": "j", "kafka": {"bootstrap.servers": "127.0.0.1:1"}, %s,
                 "sources": [{"topic": "t", "format": "json", "columns": "who bigint, at timestamp"}],
                 "pipelines": [{"sql": "select nvl(page, 'none') page from t left join visits on rowkey = %s",
                                "sinks": [{"type": "KafkaWrite", "dest": "out", "format": "text"}]}]}\
                """
                    .formatted(table, key))
            .tryOn(
                "visits",
                visits,
                "t",
                """
                {"who": 7, "at": "1970-01-01T00:00:00.002Z"}
                {"who": 7, "at": "1970-01-01T00:00:00.300Z"}\
                """)
            .lines();
    assertThat(joined).map(line -> line.get("value").asText()).containsExactly("none", "last");
  }

  @Test
  @Tag("slow")
  void theExampleRunsFromAJarOfItsOwn() throws IOException {
    Path home = JobFixture.ROOT.resolve("examples/functions");
    String classes = directory.resolve("classes").toString();
    String jar = directory.resolve("functions.jar").toString();
    run(
        "javac",
        "--release",
        "8",
        "-Xlint:-options",
        "-cp",
        JobFixture.ROOT.resolve("cli/target/sluice-spark-3.5.jar").toString(),
        "-d",
        classes,
        home + "/src/example/Cards.java",
        home + "/src/example/WeightedMean.java");
    run("jar", "cf", jar, "-C", classes, ".");
    Path job = Files.copy(home.resolve("job.json"), directory.resolve("job.json"));
    try (Bundle bundle =
        new Bundle(
            job, Map.of(), "try", "--jars", jar, "--input", "sales=" + home + "/sales.jsonl")) {
      bundle.awaitExit(0);
      assertThat(bundle.log().lines().filter(line -> line.startsWith("{")))
          .containsExactly(
              """
              {"dest":"receipts","rowkey":"07-1","columns":{"item":"tea","card":"**** **** **** 1234"}}
              {"dest":"receipts","rowkey":"11-3","columns":{"item":"jam"}}
              {"dest":"receipts","rowkey":"13-2","columns":{"item":"tea","card":"****-****-****-0004"}}
              {"dest":"prices","rowkey":"jam","columns":{"price":2.5}}
              {"dest":"prices","rowkey":"tea","columns":{"price":3.25}}\
              """
                  .split("\n"));
    }
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .as("the exit status of " + tool)
        .isZero();
  }
}
