package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.conf.JobFile;
import dev.sluice.engine.run.JobRun;
import dev.sluice.engine.run.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that join the tables of a real metastore. */
@Tag("slow")
@ExtendWith(EmbeddedHive.class)
class HiveTablesIT extends LiveCase {
  private static final String LIMIT = "spark.sluice.hive.broadcastLimit";

  @AfterEach
  void restoreLimit() {
    System.clearProperty(LIMIT);
  }

  @Test
  void theExampleReadsOnlyTheLatestPartition() throws IOException {
    Path home = JobFixture.ROOT.resolve("examples/hive-join");
    assertThat(
            Sluice.execute(
                new String[] {"sandbox", "hive", home.resolve("tables.sql").toString()},
                System.out,
                System.err))
        .isZero();
    kafka.createTopic("sales", 1);
    hbase.createTable("sales", "f");
    Files.readAllLines(home.resolve("sales.jsonl"))
        .forEach(line -> kafka.send("sales", null, line));

    new JobFixture(directory, Files.readString(home.resolve("job.json")))
        .sluice(
            "run",
            "--until-caught-up",
            "--set=KAFKA=" + kafka.bootstrapServers(),
            "--set=ZK=" + hbase.quorum())
        .succeeded();

    assertThat(hbase.textRows("sales").values())
        .map(row -> row.get("f:city"))
        .containsExactly("York", "Bath", null);
  }

  /** The clock in the query makes the job plan anew for each batch. */
  @ParameterizedTest
  @ValueSource(strings = {"1g", "0"})
  void aTableIsReadOnceUntilItsRefresh(String broadcastLimit) throws IOException {
    System.setProperty(LIMIT, broadcastLimit);
    sql("create table shop.# (k string, v string) partitioned by (day int) stored as parquet");
    sql("insert into shop.# partition (day = 1) values ('a', 'pruned')");
    sql("insert into shop.# partition (day = 2) values ('a', 'kept')");
    try (var files = Files.list(EmbeddedHive.directoryOf(name).resolve("day=1"))) {
      for (Path file : files.toList()) {
        Files.writeString(file, "This partition must not be read.");
      }
    }

    try (RunningJob job =
        start("1h", "and day = 2 where `topic.timestamp` < current_timestamp() + interval 1 day")) {
      assertThat(next(job)).isEqualTo("kept");
      FileUtils.deleteDirectory(EmbeddedHive.directoryOf(name).toFile());
      assertThat(next(job)).isEqualTo("kept");
    }
  }

  @Test
  void anOverwriteIsPickedUpOnlyWhenItIsComplete() throws IOException {
    sql("create table shop.# (k string, v string) stored as textfile");
    sql("insert into shop.# values ('a', 'first')");
    Path table = EmbeddedHive.directoryOf(name);

    try (RunningJob job = start("1ms", "")) {
      assertThat(next(job)).isEqualTo("first");
      sql("insert overwrite table shop.# values ('a', 'second')");
      assertThat(next(job)).isEqualTo("second");

      FileUtils.cleanDirectory(table.toFile());
      assertThat(next(job)).as("empty for a moment").isEqualTo("second");
      Files.createDirectory(table.resolve("_temporary"));
      assertThat(next(job)).as("being written").isEqualTo("second");
      sql("drop table shop.#");
      assertThat(next(job)).as("dropped").isEqualTo("second");

      sql("create table shop.# using parquet as select 1 added, 'third' v, 'a' k");
      assertThat(next(job)).isEqualTo("third");
      sql("drop table shop.#");
      sql("create table shop.# using parquet as select 4 v, 'a' k");
      send("a");
      assertThat(job.awaitFailure())
          .hasMessageContaining("no longer has the column 'v' of type string");
    }
  }

  @Test
  void checkAndTryTakeTheColumnsFromTheMetastore() {
    sql("create table shop.# (k string, v decimal(5,2)) stored as orc");
    sql(
        "create table shop.#_acid (k string) clustered by (k) into 2 buckets stored as orc tblproperties ('transactional' = 'true')");

    assertThat(joining("1h", "and t.w = 1").sluice("check").failedWith(2)).contains("`t`.`w`");
    assertThat(joining("1h", "join shop.nothing").sluice("check").failedWith(2))
        .contains("shop.nothing: the metastore has no such table");
    assertThat(joining("1h", "join shop.#_acid").sluice("check").failedWith(1))
        .contains("is transactional");
    assertThat(joining("1h", "").sluice("explain").succeeded().out())
        .containsSubsequence(
            "Join with the Hive table shop." + name,
            "keeps: v decimal(5,2)",
            "again after 1h",
            "Hive: read");
    assertThat(
            joining("1h", "")
                .tryOn("events", "a", "shop." + name, "{\"k\": \"a\", \"v\": 1}")
                .succeeded()
                .out())
        .contains("1.00");
  }

  private void sql(String statement) {
    EmbeddedHive.sql(statement.replace("#", name));
  }

  private JobFixture joining(String refresh, String more) {
    return job(
        """
        "batch": {"interval": "100ms"},
        "sources": [{"topic": "#", "table": "events", "format": "text"}],
        "tables": [{"type": "hive", "name": "shop.#", "refresh": "%s"}],
        "pipelines": [{"sql": "select v from events left join shop.# t on t.k = value %s",
                       "sinks": [{"type": "KafkaWrite", "dest": "#_out"}]}]\
        """
            .formatted(refresh, more));
  }

  private RunningJob start(String refresh, String more) throws IOException {
    kafka.createTopic(name, 1);
    kafka.createTopic(name + "_out", 1);
    String text = Files.readString(joining(refresh, more).file());
    return new RunningJob(new JobRun(JobFile.parse(text), Scope.live()));
  }

  /** What one more record is joined with. */
  private String next(RunningJob job) {
    int before = values(name + "_out").size();
    send("a");
    job.await(() -> values(name + "_out").size() > before);
    return JobFixture.json(values(name + "_out").get(before)).get("v").asText();
  }
}
