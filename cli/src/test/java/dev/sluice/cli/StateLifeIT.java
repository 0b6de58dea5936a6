package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.conf.Job;
import dev.sluice.conf.JobFile;
import dev.sluice.conf.Resources;
import dev.sluice.engine.run.JobRun;
import dev.sluice.engine.run.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** State through edits, resets, replays and silence, on real Kafka. */
class StateLifeIT extends LiveCase {
  private static final String BY_MINUTE =
      "select concat_ws(' ', minute(window.start), sum(v)) line from t group by window(ts, '1 minute')";

  @BeforeEach
  void createTopics() {
    kafka.createTopic(name, 2);
    kafka.createTopic(name + "_out", 1);
  }

  @Test
  void aCompatibleEditCarriesOnAndAnyOtherSaysWhy() {
    event(0, "00:00", 1);
    jobOf("select concat_ws(' ', max(v), count(*), sum(v)) line from t group by k", "")
        .catchUp()
        .succeeded();
    event(0, "00:01", 2);
    event(1, "00:02", -7);
    jobOf("select concat_ws(' ', sum(v), k, count(*)) line from t where v > 0 group by k", "")
        .catchUp()
        .succeeded();
    assertThat(lines("_out")).containsExactly("1 1 1", "3 a 2");

    assertThat(jobOf("select string(max(v)) line from t group by k", "").catchUp().failedWith(1))
        .contains("needs max(v)", "--discard-state");
    assertThat(
            jobOf("select string(sum(v)) line from t group by upper(k)", "")
                .catchUp()
                .failedWith(1))
        .contains("keyed by [k as string]", "upper(k)");
    assertThat(jobOf(BY_MINUTE, "").catchUp().failedWith(1))
        .contains("running groups", "windows of 1m");
  }

  @Test
  void aggregatesOfOneNameKeepTheirOwnState() {
    String sql = "select concat_ws(' ', %s) line from t group by k";
    event(0, "00:00", 200);
    jobOf(sql.formatted("sum(v), sum(tinyint(v))"), "").catchUp().succeeded();
    event(0, "00:01", 1);
    jobOf(sql.formatted("sum(tinyint(v)), sum(v)"), "").catchUp().succeeded();
    event(0, "00:02", 1);
    jobOf(sql.formatted("sum(v)"), "").catchUp().succeeded();
    assertThat(lines("_out")).containsExactly("200 -56", "-55 201", "202");
  }

  @Test
  void aChangedRowIsFoundAgainWhenTheKeysColumnsAreReordered() {
    String job =
        """
        "state": {"path": "state", "buckets": 2},
        "sources": [{"topic": "#", "table": "t", "format": "json", "cdc": "debezium", "key": ["a", "b"], "columns": "%s, v int"}],
        "pipelines": [{"sql": "select string(sum(v)) line from t", "sinks": [{"type": "KafkaWrite", "dest": "#_out", "format": "text"}]}]\
        """;
    String change = "{\"op\": \"u\", \"after\": {\"a\": 1, \"b\": 2, \"v\": %d}}";
    kafka.send(name, "row", change.formatted(5));
    job(job.formatted("a int, b int")).catchUp().succeeded();
    kafka.send(name, "row", change.formatted(7));
    job(job.formatted("b int, a int")).catchUp().succeeded();
    assertThat(lines("_out")).containsExactly("5", "7");
    assertThat(job(job.formatted("a int, b string")).catchUp().failedWith(1))
        .contains("(a int, b int)", "(a int, b string)");
  }

  @Test
  void anUnfinishedBatchIsRedoneAfterItsSourceIsRenamed() throws IOException {
    JobFixture job = jobOf(BY_MINUTE, "");
    event(0, "00:10", 1);
    event(0, "no time", 2);
    event(0, "01:10", 4);
    event(1, "01:10", 8);
    job.catchUp().failedWith(1);
    Files.writeString(
        job.file(),
        Files.readString(job.file()).replace("\"t\"", "\"u\"").replace("from t", "from u"));
    edited(job, "\"onError\": \"skip\"").catchUp().succeeded();
    assertThat(lines("_out")).containsExactly("0 1");
  }

  @Test
  void aResetRestoresTheStateOfItsOffsetsOrMustDiscardIt() {
    JobFixture job = jobOf("select string(sum(v)) line from t", "");
    event(0, "00:00", 1);
    job.catchUp().succeeded();
    event(0, "00:01", 10);
    event(0, "00:02", 100);
    job.catchUp().succeeded();

    String between = name + ":0=2";
    assertThat(job.sluice("offsets reset", "--to", between, "--execute").failedWith(1))
        .contains("batch:1", "--discard-state");
    job.sluice("offsets reset", "--to", "batch:1", "--discard-state", "--execute").succeeded();
    job.sluice("offsets reset", "--to", "batch:1", "--execute").succeeded();
    job.catchUp().succeeded();
    job.sluice("offsets reset", "--to", between, "--discard-state", "--execute").succeeded();
    job.catchUp().succeeded();
    assertThat(lines("_out")).containsExactly("1", "111", "111", "100");
    kafka.createTopic(name + "_again", 1);
    String into = name + "_out=" + name + "_again";
    assertThat(job.sluice("replay", "--from", between, "--into", into).failedWith(1))
        .contains("--from earliest");
  }

  @Test
  void aReplayWritesOnlyCompleteWindows() throws IOException {
    kafka.createTopic(name + "_again", 1);
    event(1, "00:10", 1);
    event(0, "00:20", 2);
    event(0, "00:40", 4);
    event(0, "01:00", 8);
    event(0, "00:50", 16);
    event(0, "02:30", 32);
    jobOf(BY_MINUTE, "")
        .sluice(
            "replay",
            "--from",
            name + ":0=1," + name + ":1=0",
            "--into",
            name + "_out=" + name + "_again")
        .succeeded();
    assertThat(lines("_again")).containsExactly("1 8");
    try (Stream<Path> left = Files.walk(directory.resolve("state"))) {
      assertThat(left.filter(Files::isRegularFile)).isEmpty();
    }
  }

  @Test
  void aReplayOfATrimmedTopicLeavesOutTheWindowThatLostRecords() throws Exception {
    kafka.createTopic(name + "_again", 1);
    event(0, "00:10", 1);
    event(0, "00:20", 2);
    event(0, "01:10", 4);
    event(0, "02:30", 8);
    kafka
        .admin()
        .deleteRecords(Map.of(new TopicPartition(name, 0), RecordsToDelete.beforeOffset(1)))
        .all()
        .get();
    jobOf(BY_MINUTE, "")
        .sluice("replay", "--from", "earliest", "--into", name + "_out=" + name + "_again")
        .succeeded();
    assertThat(lines("_again")).containsExactly("1 4");
  }

  @Test
  void aSparsePartitionDoesNotHoldABacklogsWindows() throws IOException {
    for (int minute = 0; minute < 6; minute++) {
      event(0, "0" + minute + ":10", 1);
    }
    event(1, "09:00", 1);
    edited(jobOf(BY_MINUTE, ""), "\"batch.maxRecords\": 2").catchUp().succeeded();
    assertThat(lines("_out")).hasSize(5);
    try (Stream<Path> versions =
        Files.list(directory.resolve("state/state/" + name + "/versions"))) {
      Path first =
          versions
              .filter(file -> file.getFileName().toString().startsWith("1-"))
              .findFirst()
              .orElseThrow();
      assertThat(JobFixture.json(Files.readString(first)).at("/operators/0/watermark").asLong())
          .as("after the first batch")
          .isPositive();
    }
  }

  @Test
  void aPartitionWhoseRecordsGiveNoRowsIsSilent() {
    JobFixture job = jobOf(BY_MINUTE, ", \"idleAfter\": \"1ms\"");
    event(0, "00:20", 1);
    event(1, "00:30", 2);
    job.catchUp().succeeded();
    event(0, "01:20", 4);
    kafka.producer().send(new ProducerRecord<>(name, 1, "tombstone".getBytes(UTF_8), null));
    kafka.producer().flush();
    job.catchUp().succeeded();
    assertThat(lines("_out")).containsExactly("0 3");
    assertThat(directory.resolve("state/state/" + name + "/versions").toFile().list())
        .as("the batch with the tombstone closed the window itself")
        .hasSize(2);
  }

  @Test
  void closedWindowsOfAChangingResultAreForgotten() throws IOException {
    JobFixture job =
        jobOf(
            "select window, v, count(*) n from t group by window(ts, '1 minute'), v having count(*) > 0",
            "");
    Files.writeString(
        job.file(),
        Files.readString(job.file())
            .replace("\"sinks\"", "\"emit\": \"update\", \"sinks\"")
            .replace("\"text\"", "\"json\""));
    assertThat(growth(job)).isLessThan(2);
  }

  @Test
  void aSilentPartitionHoldsWindowsUntilItIsIdle() {
    kafka.createTopic(name + "_late", 1);
    event(0, "00:20", 1);
    event(0, "01:20", 2);
    try (Bundle held =
        new Bundle(jobOf(BY_MINUTE, "").file(), Map.of(), "run", "--until-caught-up")) {
      held.awaitExit(0);
      assertThat(held.log()).contains("held open by " + name + ":1, which has had no record");
    }
    assertThat(lines("_out")).isEmpty();

    JobFixture impatient = jobOf(BY_MINUTE, ", \"idleAfter\": \"1ms\", \"lateTo\": \"#_late\"");
    impatient.catchUp().succeeded();
    assertThat(lines("_out")).containsExactly("0 1");
    event(1, "00:30", 4);
    impatient.catchUp().succeeded();
    assertThat(lines("_out")).containsExactly("0 1");
    assertThat(values(name + "_late")).singleElement().asString().contains("00:30");
  }

  @Test
  void processingTimeClosesWindowsWithNoRecord() {
    JobFixture job =
        jobOf("select string(sum(v)) line from t group by window(processing_time, '1 second')", "");
    event(0, "00:00", 5);
    Job live = JobFile.load(job.file().toString(), Map.of(), Resources.local());
    try (RunningJob running = new RunningJob(new JobRun(live, Scope.live()))) {
      running.await(() -> !lines("_out").isEmpty());
    }
    assertThat(lines("_out")).containsExactly("5");
  }

  @Test
  void theDirectoryStopsGrowingOnceTheWindowsAreFull() throws IOException {
    JobFixture job =
        jobOf(
            "select string(count(distinct v)) line from t group by window(ts, '20 seconds', '10 seconds'), v % 5",
            "");
    assertThat(growth(job)).isLessThan(2);
  }

  /** The directory's size after four equal runs, over that after the first. */
  private double growth(JobFixture job) throws IOException {
    edited(job, "\"batch.maxRecords\": 20, \"offsets.keep\": \"1ms\"");
    List<Long> sizes = new ArrayList<>();
    for (int run = 0, value = 0; run < 4; run++) {
      for (int i = 0; i < 340; i++, value++) {
        event(value % 2, "%02d:%02d".formatted(value / 120, value / 2 % 60), value);
      }
      job.catchUp().succeeded();
      try (Stream<Path> files = Files.walk(directory.resolve("state/state"))) {
        sizes.add(
            files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum());
      }
    }
    return (double) sizes.get(3) / sizes.get(0);
  }

  private static JobFixture edited(JobFixture job, String settings) throws IOException {
    Files.writeString(
        job.file(), Files.readString(job.file()).replace("\"state\":", settings + ", \"state\":"));
    return job;
  }

  @Test
  void kafkasTimeCanBeTheEventTime() throws IOException {
    JobFixture job =
        jobOf(
            "select string(count(*)) line from t group by window(`topic.timestamp`, '1 hour')", "");
    Files.writeString(
        job.file(), Files.readString(job.file()).replace("\"ts\"", "\"topic.timestamp\""));
    int sent = 0;
    long thisHour = System.currentTimeMillis() / 3_600_000 * 3_600_000;
    for (int hoursAgo : new int[] {5, 5, 5, 5, 0, 0}) {
      long time = thisHour - hoursAgo * 3_600_000L;
      kafka
          .producer()
          .send(new ProducerRecord<>(name, sent++ % 2, time, null, "{}".getBytes(UTF_8)));
    }
    kafka.producer().flush();
    job.catchUp().succeeded();
    assertThat(lines("_out")).containsExactly("4");
  }

  private JobFixture jobOf(String sql, String watermark) {
    return job(
        """
        "state": {"path": "state", "buckets": 2},
        "sources": [{"topic": "#", "table": "t", "format": "json", "columns": "k string, v int, ts timestamp",
                     "watermark": {"column": "ts"%s}}],
        "pipelines": [{"sql": "%s", "sinks": [{"type": "KafkaWrite", "dest": "#_out", "format": "text"}]}]\
        """
            .formatted(watermark, sql));
  }

  private void event(int partition, String minuteAndSecond, int value) {
    String text =
        "{\"k\": \"a\", \"v\": %d, \"ts\": \"2024-01-01T10:%sZ\"}"
            .formatted(value, minuteAndSecond);
    kafka.producer().send(new ProducerRecord<>(name, partition, null, text.getBytes(UTF_8)));
    kafka.producer().flush();
  }

  private List<String> lines(String suffix) {
    return values(name + suffix);
  }
}
