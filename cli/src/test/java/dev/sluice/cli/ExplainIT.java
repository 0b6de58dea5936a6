package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code sluice explain}, with no server. */
class ExplainIT {
  private static final String BUSY =
      """
      set name = busy; set state.path = /var/state; set offsets.store = hbase; set offsets.table = marks;
      set onError.deadLetter = dead;
      create function absolute as 'java.lang.Math' method 'abs';
      create table views (page string, `user` string, agent string, at timestamp)
      tblproperties (type = kafka, watermark.column = at, watermark.delay = 5s);
      create table pages (rowkey string, title string, body string) tblproperties (type = hbase, cache.rows = 10);
      create view titled as select title, at from views join pages on rowkey = page;
      insert into counts with (type = KafkaWrite, delivery = exactly-once)
      select title, count(*) n from titled group by window(at, '1 minute'), title;
      insert into console with (scope = batch) select page, absolute(count(*)) n from views group by page;
      insert into console select page from views join web.sites s on s.page = views.page;
      """;

  @TempDir Path directory;

  @Test
  void theManualShowsWhatTheExamplePrints() throws IOException {
    String text =
        JobFixture.example(directory, "sql-job/job.sql").sluice("explain").succeeded().out();

    assertThat(Files.readString(JobFixture.ROOT.resolve("docs/explain.md")))
        .containsIgnoringNewLines(text.replace(directory.toString(), "examples/sql-job"));
  }

  @Test
  void showsLookupsStateShufflesFunctionsAndRights() {
    String text = new JobFixture(directory, "job.sql", BUSY).sluice("explain").succeeded().out();

    assertThat(text)
        .containsSubsequence(
            "decodes: page, at",
            "prunes: user, agent",
            "watermark: 5s behind at",
            "a view",
            "batched gets of: f:title",
            "caches 10 rows for 1m",
            "Keep state",
            "count",
            "columns: title string, n bigint",
            "Shuffle into one task",
            "Write to topic counts",
            "Shuffle by page, to aggregate the batch",
            "calls absolute: java.lang.Math.abs",
            "Rights needed",
            "Files: write in /var/state",
            "HBase: R on table marks",
            "HBase: R on table pages, family f",
            "HBase: W on table marks",
            "Read and Write on topic counts-progress",
            "Read on topic views",
            "start with busy/",
            "Write on topic counts",
            "Write on topic dead")
        .doesNotContain("consumer group", "f:body", "_sluice");
  }

  @Test
  void namesStayTextAndSecretsStayHidden() {
    JobFixture job =
        new JobFixture(
            directory,
            "job.sql",
            """
            set name = j;
            create table `end` (a string) tblproperties (type = kafka);
            insert into console select upper('${DB_PASSWORD}'), a as `x"]
            click s1 <b>%%;#1` from `end`\
            """);

    String chart =
        job.sluice("explain", "--mermaid", "--set", "DB_PASSWORD=open_sesame").succeeded().out();

    assertThat(chart.lines().skip(1))
        .allMatch(line ->
            line.replaceAll("#\\d+;|<br/>", "")
                .matches(
                    " +(end|s\\d+ --> s\\d+|(subgraph p\\d+ |s\\d+|rights)[\\[({]+\"[\\w ,.'()-]+\"[\\])}]+)"));
    assertThat(chart)
        .contains("x#34;#93; click s1 #60;b#62;", "s1 --> s2")
        .doesNotContainIgnoringCase("sesame");
    assertThat(job.sluice("explain", "--set", "DB_PASSWORD=open_sesame").succeeded().out())
        .contains("upper(****)")
        .doesNotContainIgnoringCase("sesame");
  }
}
