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
import org.apache.kafka.clients.producer.ProducerRecord;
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
    job.sluice("offsets reset", "--to", "batch:1", "--execute").succeeded();
    job.catchUp().succeeded();
    job.sluice("offsets reset", "--to", between, "--discard-state", "--execute").succeeded();
    job.catchUp().succeeded();
    assertThat(lines("_out")).containsExactly("1", "111", "111", "100");
    assertThat(
            job.sluice("replay", "--from", between, "--into", name + "_out=" + name).failedWith(1))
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
    Files.writeString(
        job.file(),
        Files.readString(job.file())
            .replace(
                "\"state\":", "\"batch.maxRecords\": 20, \"offsets.keep\": \"1ms\", \"state\":"));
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
    assertThat(sizes.get(3)).as("bytes after each run: " + sizes).isLessThan(sizes.get(0) * 2);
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
        "pipelines": [{"sql": "%s", "sinks": [{"type": "KafkaWrite", "dest": "#_out", "format": "text"}]}]"""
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
