package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Groupings, with no server. */
class GroupingIT {
  private static final String TABLES =
      """
      set name = j; set state.path = state; set batch.maxRecords = 2;
      create table e (k string, v int, m map<string,int>) tblproperties (type = kafka);
      create table c (k string, v int, at timestamp) tblproperties (type = kafka, cdc = debezium, key = k);
      create table h tblproperties (type = hbase, rowkey = k);
      create table o (k string) tblproperties (type = kafka);
      """;

  @TempDir Path directory;

  @Test
  void theExampleKeepsEachParcelsLatestScan() throws IOException {
    String scans = "scans=" + JobFixture.ROOT.resolve("examples/grouping/scans.jsonl");

    assertThat(
            JobFixture.example(directory, "grouping/job.json")
                .sluice("try", "--input", scans, "--set", "BATCH=2")
                .lines())
        .map(
            row -> row.get("rowkey").asText() + " " + row.get("columns").elements().next().asText())
        .containsExactly("p1 Lyon", "p2 Ghent");
  }

  @Test
  void linesWithNoTimeAndAggregatesKeepTheirOrder() {
    JobFixture job =
        job(
            """
            insert into h with (grouping.fields = k) select k, v from e;
            insert into h with (grouping.fields = k) select k, sum(v) total from e group by k\
            """);

    assertThat(
            job.tryOn("e", "{\"k\":\"a\",\"v\":5}\n{\"k\":\"a\"}\n{\"k\":\"a\",\"v\":1}").lines())
        .singleElement()
        .satisfies(row ->
            assertThat(row.get("columns"))
                .map(cell -> cell.asInt())
                .containsExactlyInAnyOrder(1, 6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          o with (grouping = shuffle, key = k) select k, v from e | Shuffle by k, in the order of the offsets
          o with (grouping = shuffle) select k, v from c | Shuffle by k, in the order of the offsets
          o with (grouping = shuffle) select m from e | Shuffle by Kafka offset
          o with (grouping.fields = v) select k, v from e | Shuffle by v, in the order of Kafka timestamp
          o with (grouping.fields = v, key = k) select k, v from e | Shuffle into one task, in the order of Kafka timestamp
          o with (grouping.fields = v) select k, v from c | Shuffle into one task
          o with (grouping.fields = k, key = k, timestamp = at) select * from c | Shuffle by k, in the order of Kafka timestamp
          h with (grouping.fields = v) select k, v from e | Shuffle by k, in the order of Kafka timestamp
          console with (grouping = global) select k from e | Shuffle into one task, in the order of the offsets
          """)
  void noKeyIsSplitOverTasks(String insert, String shuffle) {
    assertThat(job("insert into " + insert).sluice("explain").succeeded().out()).contains(shuffle);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          insert into h with (grouping.fields = kk) select k, v from e | 'kk'
          insert into h with (grouping.fields = m) select k, m from e | cannot be compared
          insert into h with (grouping.fields = v, rowkey = v) select k, v from c | cannot order it by timestamp
          insert into h with (grouping.fields = k, timestamp = at) select * from c | has no value for this column
          create view w tblproperties (grouping = global) as select k from e | applies only with "sinks"
          """)
  void whatCannotBeOrderedIsRefused(String statement, String reason) {
    assertThat(job(statement).sluice("check").failedWith(2)).contains("job.sql:6: ", reason);
  }

  private JobFixture job(String statements) {
    return new JobFixture(directory, "job.sql", TABLES + statements);
  }
}
