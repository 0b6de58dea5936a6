package dev.sluice.cli;

import static dev.sluice.cli.LoopFixture.hbase;
import static dev.sluice.cli.LoopFixture.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.Recorder.Try;
import dev.sluice.conf.OffsetsConf.Store;
import dev.sluice.engine.run.JobRun;
import dev.sluice.engine.run.Scope;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What an operator does with the {@code offsets}, {@code replay} and {@code run} commands. */
class RunbooksIT {
  private static final String RIGHT = "select substr(value, 1, 1) k, value v from t";

  @TempDir Path directory;

  @Test
  void twoHoursOfAWrongQueryAreRepairedByResetAndRun() {
    LoopFixture fixture = intoHBase(Store.KAFKA, RIGHT);
    sendAged(fixture, 300, "a1");
    sendAged(fixture, 200, "b1");
    fixture.file().catchUp().succeeded();
    sendAged(fixture, 110, "b2");
    sendAged(fixture, 10, "c1");
    withQuery(fixture, "select substr(value, 1, 1) k, 'wrong' v from t")
        .file()
        .catchUp()
        .succeeded();
    JobFixture mended = withQuery(fixture, RIGHT).file();

    assertThat(mended.sluice("offsets reset", "--to", "2h").succeeded().out())
        .containsPattern(fixture.name + " +0 +4 +2 +reads 2 again")
        .contains("Add --execute");
    mended.catchUp().succeeded();
    assertThat(cells(fixture.name)).isEqualTo(Map.of("a", "a1", "b", "wrong", "c", "wrong"));

    mended.sluice("offsets reset", "--to", "2h", "--execute").succeeded();
    mended.catchUp().succeeded();
    assertThat(cells(fixture.name)).isEqualTo(Map.of("a", "a1", "b", "b2", "c", "c1"));
  }

  @Test
  void replayFillsAnotherTableBesideTheLiveJobAndMovesNoOffset() {
    LoopFixture fixture = intoHBase(Store.HBASE, RIGHT);
    String copy = fixture.name + "_copy";
    hbase().createTable(copy);
    sendAged(fixture, 300, "a1");
    sendAged(fixture, 100, "b1");
    sendAged(fixture, 90, "c1");
    sendAged(fixture, 10, "b2");
    JobFixture file = fixture.file();
    String into = fixture.name + "=" + copy;

    try (RunningJob live = new RunningJob(new JobRun(fixture.job(), Scope.live()))) {
      live.await(() -> fixture.inGroup(0) == 4);
      String history = file.sluice("offsets history").succeeded().out();

      assertThat(
              file.sluice("replay", "--from", "2h", "--until", "1h", "--into", into)
                  .succeeded()
                  .out())
          .contains("Replayed 2 records into " + copy);
      assertThat(
              file.sluice("replay", "--from", "1h", "--until", "2h", "--into", into).failedWith(1))
          .contains("lies before --from");
      assertThat(
              file.sluice("replay", "--from", "2h", "--into", fixture.name + "=" + fixture.name)
                  .failedWith(2))
          .contains("the live job writes there");
      assertThat(file.sluice("offsets reset", "--to", "earliest", "--execute").failedWith(1))
          .contains("is running as", "Stop it first");

      assertThat(file.sluice("offsets history").succeeded().out()).isEqualTo(history);
      assertThat(fixture.inGroup(0)).isEqualTo(4);
      sendAged(fixture, 0, "d1");
      live.await(() -> fixture.inGroup(0) == 5);
    }

    assertThat(cells(copy)).isEqualTo(Map.of("b", "b1", "c", "c1"));
    assertThat(cells(fixture.name)).isEqualTo(Map.of("a", "a1", "b", "b2", "c", "c1", "d", "d1"));
  }

  @Test
  void aJobTakesOverFromAnOldGroupWithNoGap() throws Exception {
    LoopFixture fixture = new LoopFixture(directory, Store.FILE).topic(2);
    String old = JobFixture.unique("old");
    fixture.send(0, numbers(0, 5));
    fixture.send(1, List.of("never read"));
    fixture.set("offsets", "start", "group:" + old);
    assertThatThrownBy(() -> new Recorder(fixture.job()).catchUp())
        .hasMessageContaining("no offsets for [" + fixture.name + "] in group '" + old + "'");
    TopicPartition first = new TopicPartition(fixture.name, 0);
    fixture
        .kafka
        .admin()
        .alterConsumerGroupOffsets(old, Map.of(first, new OffsetAndMetadata(3)))
        .all()
        .get();

    assertThat(new Recorder(fixture.job()).catchUp().values())
        .containsExactly("3", "4", "never read");
    assertThat(fixture.kafka.committed(old)).isEqualTo(Map.of(first, 3L));
  }

  @ParameterizedTest
  @EnumSource
  void aDriverWithASlowerClockLeavesNoStaleCell(Store store) {
    LoopFixture fixture = intoHBase(store, RIGHT);
    fixture.send(0, List.of("a1"));
    fixture.file().catchUp().succeeded();
    fixture.send(0, List.of("a2"));

    BatchLoopIT.withClockOffset(-3_600_000, () -> fixture.file().catchUp().succeeded());

    assertThat(cells(fixture.name)).isEqualTo(Map.of("a", "a2"));
  }

  @Test
  void aBadRecordStopsTheJobUntilItIsSkipped() {
    LoopFixture fixture = intoHBase(Store.KAFKA, "select k, v from t");
    ((ObjectNode) fixture.json.at("/sources/0"))
        .put("format", "json")
        .put("columns", "k string, v string");
    fixture.send(0, List.of("{\"k\":\"a\",\"v\":\"1\"}", "{broken", "{\"k\":\"b\",\"v\":\"2\"}"));
    JobFixture file = fixture.file();

    assertThat(file.catchUp().failedWith(1)).contains(fixture.name + ":0=1");
    assertThat(fixture.position()).isEqualTo("0=0");
    assertThat(file.sluice("run", "--skip", "latest").failedWith(2))
        .contains("TOPIC:PARTITION=OFFSET");
    assertThat(file.sluice("run", "--skip", "typo:0=1").failedWith(1)).contains("no topic 'typo'");

    file.sluice("run", "--until-caught-up", "--skip", fixture.name + ":0=1").succeeded();
    assertThat(cells(fixture.name)).isEqualTo(Map.of("a", "1", "b", "2"));
    assertThat(fixture.position()).isEqualTo("0=3");
  }

  @Test
  void aTableThatIsAwayIsAnOutageAndAMissingFamilyIsNot() throws Exception {
    LoopFixture fixture = intoHBase(Store.KAFKA, RIGHT);
    fixture.set("hbase", "hbase.client.retries.number", "1").set("batch", "retryFor", "1ms");
    fixture.send(0, List.of("a1"));
    fixture.file().catchUp().succeeded();
    fixture.send(0, List.of("a2"));
    try (Admin admin = hbase().connection().getAdmin()) {
      admin.disableTable(TableName.valueOf(fixture.name));
      assertThat(fixture.file().catchUp().failedWith(1)).contains("'batch.retryFor' has passed");
      admin.enableTable(TableName.valueOf(fixture.name));
    }
    fixture.set("batch", "retryFor", "20s");
    fixture.file().catchUp().succeeded();
    assertThat(cells(fixture.name)).isEqualTo(Map.of("a", "a2"));

    fixture.send(0, List.of("a3"));
    ((ObjectNode) fixture.json.at("/pipelines/0/sinks/0")).put("family", "absent");
    assertThat(fixture.file().catchUp().failedWith(1))
        .contains("absent")
        .doesNotContain("retryFor");
  }

  @Test
  void everyKindOfPositionMovesTheOffsetsUnderANewBatchNumber() {
    LoopFixture fixture = new LoopFixture(directory, Store.FILE).topic(2);
    fixture.addSource("never_created", "unused");
    JobFixture file = fixture.file();
    fixture.json.withArrayProperty("sources").remove(1);
    sendAged(fixture, 300, "old");
    new Recorder(fixture.job()).catchUp();
    sendAged(fixture, 100, "newer");
    fixture.send(1, numbers(0, 3));
    String[][] steps = {
      {"latest", "0=2,1=3"},
      {fixture.name + ":1=2", "0=2,1=2"},
      {"batch:1", "0=1,1=0"},
      {"earliest", "0=0,1=0"},
      {Instant.now().minus(Duration.ofHours(1)).toString(), "0=2,1=0"}
    };

    for (String[] step : steps) {
      file.sluice("offsets reset", "--to", step[0], "--execute").succeeded();
      assertThat(fixture.position()).as(step[0]).isEqualTo(step[1]);
    }

    assertThat(file.sluice("offsets history", "--json").lines())
        .extracting(commit -> commit.get("batch") + " " + commit.get("reason").asText())
        .containsExactly(
            "0 start", "1 batch", "2 reset", "3 reset", "4 reset", "5 reset", "6 reset");
    assertThat(file.sluice("offsets reset", "--to", "batch:9").failedWith(1))
        .contains("has batches 0 to 6");
    assertThat(file.sluice("offsets reset", "--to", "t:0=9").failedWith(1))
        .contains("runs from 0 to 2");
    assertThat(file.sluice("offsets reset", "--to", "t:2=0").failedWith(1))
        .contains("no partition 2");
    assertThat(file.sluice("offsets reset", "--to", "soon").failedWith(2))
        .contains("not a position");
  }

  @Test
  void showGivesTheLagInRecordsAndInTime() {
    LoopFixture fixture = new LoopFixture(directory, Store.KAFKA).topic(2);
    JobFixture file = fixture.file();
    assertThat(file.sluice("offsets show").succeeded().out()).contains("has no offsets");
    sendAged(fixture, 300, "read");
    new Recorder(fixture.job()).catchUp();
    sendAged(fixture, 150, "waiting");
    sendAged(fixture, 5, "waiting too");

    assertThat(file.sluice("offsets show").succeeded().out())
        .contains("is not running. Batch 1 was committed")
        .containsPattern(fixture.name + " +0 +1 +0 +3 +2 +2h 3\\dm \\d+s\\R")
        .containsPattern(fixture.name + " +1 +0 +0 +0 +0 +0s\\R");
    JsonNode first = file.sluice("offsets show", "--json").lines().get(0).at("/partitions/0");
    assertThat(first.get("lag").asLong()).isEqualTo(2);
    assertThat(Duration.ofMillis(first.get("lagMillis").asLong()).toMinutes())
        .isBetween(150L, 159L);
  }

  @Test
  void exportAndImportMoveAJobToAnotherStoreWithItsUnfinishedBatch() {
    LoopFixture fixture = new LoopFixture(directory, Store.FILE).topic(1);
    fixture.send(0, numbers(0, 2));
    Recorder failing =
        new Recorder(
            fixture.job(),
            attempt -> {
              throw new IllegalStateException("broken sink");
            });
    assertThatThrownBy(failing::catchUp).hasMessageContaining("broken sink");
    String exported = fixture.file().sluice("offsets export").succeeded().out();
    fixture.send(0, numbers(2, 4));
    JobFixture moved = fixture.store(Store.HBASE).file();
    String saved = moved.write("saved.json", "\uFEFF" + exported.replace("\n", "\r\n")).toString();

    moved.sluice("offsets import", saved, "--execute").succeeded();
    Recorder resumed = new Recorder(fixture.job()).catchUp();
    assertThat(resumed.tries()).extracting(Try::number).containsExactly(1L, 2L);
    assertThat(resumed.tries().get(0).records()).isEqualTo(failing.records());

    moved.sluice("offsets import", saved, "--execute").succeeded();
    assertThat(new Recorder(fixture.job()).catchUp().tries())
        .extracting(Try::number)
        .containsExactly(4L);

    String newer = moved.write("newer.json", "{\"sluice\": 3}").toString();
    assertThat(moved.sluice("offsets import", newer).failedWith(1)).contains("format version 3");
    String other = moved.write("other.json", "orders,0,12").toString();
    assertThat(moved.sluice("offsets import", other).failedWith(1))
        .contains("not a record of Sluice offsets");
  }

  private LoopFixture intoHBase(Store store, String sql) {
    LoopFixture fixture = new LoopFixture(directory, store).topic(1);
    hbase().createTable(fixture.name);
    return withQuery(fixture, sql);
  }

  private static LoopFixture withQuery(LoopFixture fixture, String sql) {
    return fixture.pipeline(
        sql,
        "{\"type\": \"HBaseWrite\", \"dest\": \"%s\", \"rowkey\": \"k\"}".formatted(fixture.name));
  }

  private static void sendAged(LoopFixture fixture, int minutes, String value) {
    fixture.send(fixture.name, 0, System.currentTimeMillis() - minutes * 60_000L, value);
    fixture.kafka.producer().flush();
  }

  private static Map<String, String> cells(String table) {
    Map<String, String> cells = new TreeMap<>();
    hbase().textRows(table).forEach((key, row) -> cells.put(key, row.get("f:v")));
    return cells;
  }
}
