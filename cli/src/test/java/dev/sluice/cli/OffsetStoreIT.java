package dev.sluice.cli;

import static dev.sluice.cli.LoopFixture.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.conf.OffsetsConf.Store;
import dev.sluice.offsets.Commit;
import dev.sluice.offsets.CommitRecord;
import dev.sluice.offsets.JobOffsets;
import dev.sluice.offsets.Lease;
import dev.sluice.offsets.OffsetStore;
import dev.sluice.offsets.Offsets;
import dev.sluice.offsets.RecordJson;
import dev.sluice.offsets.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The contract of the three stores. */
class OffsetStoreIT {
  @TempDir Path directory;
  private final List<JobOffsets> opened = new ArrayList<>();
  private LoopFixture fixture;
  private Topic topic;

  @AfterEach
  void close() {
    opened.forEach(JobOffsets::close);
  }

  @ParameterizedTest
  @EnumSource
  void anotherInstanceReadsBackEveryField(Store kind) {
    OffsetStore store = open(kind);
    assertThat(store.read()).isEmpty();
    assertThat(store.history()).isEmpty();

    CommitRecord record = write(store, null, 7);

    assertThat(RecordJson.toJson(reopen().read().orElseThrow()))
        .isEqualTo(RecordJson.toJson(record));
    assertThat(reopen().history()).extracting(Commit::batch).containsExactly(7L);
    assertThat(fixture.inGroup(0)).as("the offset that Kafka's tools see").isEqualTo(70);
    assertThat(fixture.inGroup(1)).as("an idle partition").isZero();
  }

  @ParameterizedTest
  @EnumSource
  void aWriterThatIsBehindIsRefusedHoweverFar(Store kind) {
    OffsetStore old = open(kind);
    CommitRecord first = write(old, null, 1);
    OffsetStore successor = reopen();
    CommitRecord newest = successor.read().orElseThrow();

    for (int batch = 2; batch < 9; batch++) {
      newest = write(successor, newest, batch);
      assertThat(old.replace(first, after(first, 99, "old"))).as("behind by %s", batch).isFalse();
      assertThat(old.replace(null, after(null, 99, "old"))).as("expecting nothing").isFalse();
    }

    assertThat(reopen().read().orElseThrow().commit().batch()).isEqualTo(8);
    assertThat(reopen().history()).extracting(Commit::batch).doesNotContain(99L);
    assertThat(fixture.inGroup(0)).isEqualTo(80);
  }

  @ParameterizedTest
  @EnumSource(names = {"HBASE", "FILE"})
  void ofTwoWritersAtOnceExactlyOneWins(Store kind) {
    List<OffsetStore> rivals = List.of(open(kind), reopen());
    write(rivals.get(0), null, 0);

    for (int round = 1; round <= 25; round++) {
      CommitRecord seen = rivals.get(0).read().orElseThrow();
      CommitRecord left = after(seen, round, "left");
      CompletableFuture<Boolean> leftWon =
          CompletableFuture.supplyAsync(() -> rivals.get(0).replace(seen, left));
      boolean rightWon = rivals.get(1).replace(seen, after(seen, round, "right"));

      assertThat(leftWon.join()).as("round %s", round).isNotEqualTo(rightWon);
      assertThat(rivals.get(1).read().orElseThrow().lease().owner())
          .isEqualTo(rightWon ? "right" : "left");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"HBASE", "FILE"})
  void historyHasEachBatchOnceAndLosesWhatIsOlderThanKeep(Store kind) throws IOException {
    OffsetStore store = open(kind);
    CommitRecord record = null;
    for (int batch = 0; batch < 125; batch++) {
      record = write(store, record, batch);
      record = batch % 20 == 0 ? write(store, record, batch) : record;
    }
    assertThat(reopen().history())
        .extracting(Commit::batch)
        .containsExactlyElementsOf(LongStream.range(0, 125).boxed().toList());

    Instant written = Instant.now();
    Awaitility.await().until(() -> Instant.now().isAfter(written.plusMillis(50)));
    fixture.set("offsets", "keep", "1ms");
    write(reopen(), record, 125);

    assertThat(reopen().history()).extracting(Commit::batch).containsExactly(125L);
    if (kind == Store.HBASE) {
      assertThat(LoopFixture.hbase().rows(LoopFixture.OFFSETS_TABLE).get(fixture.name)).hasSize(3);
    } else {
      try (Stream<Path> files = Files.walk(directory.resolve("offsets"))) {
        assertThat(files.filter(Files::isRegularFile)).hasSize(3);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"HBASE", "FILE"})
  void anEmptyStoreBesideAGroupWithOffsetsSaysHowToCarryThemOver(Store kind) {
    fixture = new LoopFixture(directory, Store.KAFKA).topic(1);
    fixture.send(0, numbers(0, 3));
    Recorder before = new Recorder(fixture.job()).catchUp();
    fixture.send(0, numbers(3, 5));
    fixture.store(kind);

    assertThatThrownBy(() -> new Recorder(fixture.job()).catchUp())
        .hasMessageContaining("offsets reset JOB --to group:" + fixture.name + " --execute");
    fixture
        .file()
        .sluice("offsets reset", "--to", "group:" + fixture.name, "--execute")
        .succeeded();

    Recorder after = new Recorder(fixture.job()).catchUp();
    assertThat(after.values()).containsExactly("3", "4");
    assertThat(after.tries().get(0).number()).isGreaterThan(before.tries().get(0).number());
  }

  @Test
  void aMissingOffsetsTableIsNotRetried() {
    fixture = new LoopFixture(directory, Store.HBASE).topic(1).set("offsets", "table", "absent");

    assertThatThrownBy(() -> new Recorder(fixture.job()).catchUp())
        .hasMessageContaining("does not exist. In the HBase shell, run: create 'absent', 'f'");
  }

  private OffsetStore open(Store kind) {
    fixture = new LoopFixture(directory, kind).topic(2);
    OffsetStore store = reopen();
    topic = opened.get(0).logs().look().topicOf("t");
    return store;
  }

  private OffsetStore reopen() {
    opened.add(fixture.offsets());
    return opened.get(opened.size() - 1).store();
  }

  private CommitRecord write(OffsetStore store, CommitRecord expected, long batch) {
    CommitRecord next = after(expected, batch, "writer");
    assertThat(store.replace(expected, next)).as("batch %s is stored", batch).isTrue();
    return next;
  }

  private CommitRecord after(CommitRecord previous, long batch, String owner) {
    Offsets offsets = Offsets.of(Map.of(topic.partition(0), batch * 10, topic.partition(1), 0L));
    return new CommitRecord(
        new Commit(batch, Instant.now(), Commit.Reason.BATCH, offsets),
        Offsets.of(Map.of(topic.partition(0), batch * 10 + 5)),
        1_000_000 + batch,
        (previous == null ? Lease.NONE : previous.lease()).heldBy(owner, Instant.now()));
  }
}
