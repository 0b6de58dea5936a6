package dev.sluice.cli;

import static dev.sluice.cli.LoopFixture.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.cli.Recorder.Seen;
import dev.sluice.conf.OffsetsConf.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OddTopicsIT {
  @TempDir Path directory;

  @Test
  void aCompactedTopicIsReadAcrossItsGaps() {
    LoopFixture fixture = new LoopFixture(directory, Store.KAFKA).set("batch", "maxRecords", 7);
    fixture.kafka.createTopic(
        fixture.name,
        1,
        Map.of(
            "cleanup.policy", "compact", "segment.bytes", "300", "min.cleanable.dirty.ratio", "0"));
    for (int i = 0; i < 60; i++) {
      fixture.kafka.send(fixture.name, i % 20 == 0 ? "once" + i : "often", "" + i);
    }
    Awaitility.await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> fixture.kafka.readAll(fixture.name).size() < 12);

    Recorder recorder = new Recorder(fixture.job()).catchUp();

    assertThat(recorder.values()).contains("0", "20", "40", "59").hasSizeLessThan(12);
    assertThat(recorder.records())
        .extracting(Seen::offset)
        .doesNotHaveDuplicates()
        .containsAll(
            fixture.kafka.readAll(fixture.name).stream().map(ConsumerRecord::offset).toList());
    assertThat(fixture.position()).isEqualTo("0=60");
  }

  @Test
  void transactionsYieldOnlyWhatWasCommittedAlsoWhenAMarkerIsTheLastWord() {
    LoopFixture fixture =
        new LoopFixture(directory, Store.KAFKA).topic(1).set("batch", "maxRecords", 1);
    Recorder recorder = new Recorder(fixture.job());
    try (Producer<byte[], byte[]> producer =
            fixture.kafka.newProducer(Map.of("transactional.id", fixture.name));
        RunningJob job = recorder.start()) {
      producer.initTransactions();
      begin(producer, fixture.name, "a", "b");
      producer.commitTransaction();
      job.await(() -> fixture.inGroup(0) == 3);

      begin(producer, fixture.name, "aborted", "aborted");
      producer.abortTransaction();
      job.await(() -> fixture.inGroup(0) == 6);

      begin(producer, fixture.name, "c");
      producer.commitTransaction();
      begin(producer, fixture.name, "open");
      job.await(() -> fixture.inGroup(0) == 8);
      assertThat(recorder.values()).containsExactly("a", "b", "c");
      producer.commitTransaction();
      job.await(() -> fixture.inGroup(0) == 10);
    }

    assertThat(recorder.values()).containsExactly("a", "b", "c", "open");
  }

  @Test
  void aPartitionAddedWhileRunningStartsAtItsBeginning() throws Exception {
    LoopFixture fixture =
        new LoopFixture(directory, Store.KAFKA).topic(1).set("offsets", "start", "latest");
    fixture.send(0, List.of("before the start"));
    Recorder recorder = new Recorder(fixture.job());

    try (RunningJob job = recorder.start()) {
      job.await(() -> fixture.inGroup(0) == 1);
      fixture
          .kafka
          .admin()
          .createPartitions(Map.of(fixture.name, NewPartitions.increaseTo(2)))
          .all()
          .get();
      fixture.send(1, numbers(0, 3));
      job.await(() -> fixture.inGroup(1) == 3);
    }

    assertThat(recorder.values()).isEqualTo(numbers(0, 3));
  }

  @ParameterizedTest
  @CsvSource({"KAFKA, earliest, 7", "FILE, latest, 10"})
  void offsetsThatAgedOutStopTheJobUnlessItSaysOtherwise(Store store, String policy, int next)
      throws Exception {
    LoopFixture fixture = new LoopFixture(directory, store).topic(2);
    fixture.send(1, numbers(0, 3));
    new Recorder(fixture.job()).catchUp();
    fixture.send(1, numbers(3, 10));
    fixture.send(0, List.of("kept"));
    TopicPartition partition = new TopicPartition(fixture.name, 1);
    fixture
        .kafka
        .admin()
        .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(7)))
        .all()
        .get();

    assertThat(fixture.file().catchUp().failedWith(1))
        .contains(fixture.name + ":1 should go on at offset 3, but the log runs from 7 to 10")
        .contains(
            "4 offsets were deleted", "offsets reset JOB --to earliest", "offsets.onDataLoss");
    assertThat(fixture.file().sluice("offsets show").succeeded().out()).contains("LOST");

    Recorder recorder = new Recorder(fixture.set("offsets", "onDataLoss", policy).job()).catchUp();
    assertThat(recorder.values())
        .startsWith("kept")
        .hasSize(11 - next)
        .containsAll(numbers(next, 10));
  }

  @ParameterizedTest
  @EnumSource(names = {"HBASE", "FILE"})
  void aRecreatedTopicIsNoticedEvenWhenItHasGrownPastTheOffset(Store store) throws Exception {
    LoopFixture fixture = new LoopFixture(directory, store).topic(1);
    fixture.send(0, numbers(0, 3));
    new Recorder(fixture.job()).catchUp();
    recreate(fixture, numbers(10, 15));

    assertThatThrownBy(() -> new Recorder(fixture.job()).catchUp())
        .hasMessageContainingAll("at offset 3", "from 0 to 5", "deleted and created again");

    fixture.file().sluice("offsets reset", "--to", "earliest", "--execute").succeeded();
    assertThat(new Recorder(fixture.job()).catchUp().values()).isEqualTo(numbers(10, 15));
    assertThat(fixture.position()).isEqualTo("0=5");
  }

  @Test
  void aTopicRecreatedUnderARunningJobIsReadFromItsStartIfTheJobSaysSo() throws Exception {
    LoopFixture fixture =
        new LoopFixture(directory, Store.KAFKA).topic(1).set("offsets", "onDataLoss", "earliest");
    fixture.send(0, numbers(0, 5));
    Recorder recorder = new Recorder(fixture.job());

    try (RunningJob job = recorder.start()) {
      job.await(() -> fixture.inGroup(0) == 5);
      recreate(fixture, numbers(5, 7));
      job.await(() -> fixture.inGroup(0) == 2);
    }

    assertThat(recorder.values()).isEqualTo(numbers(0, 7));
  }

  @Test
  void anIdleJobPutsBackOffsetsThatItsGroupHasDropped() throws Exception {
    LoopFixture fixture = new LoopFixture(directory, Store.KAFKA).topic(2);
    fixture.send(0, numbers(0, 3));
    Recorder recorder = new Recorder(fixture.job());

    try (RunningJob job = recorder.start()) {
      job.await(() -> fixture.inGroup(0) == 3);
      Instant dropped = Instant.now();
      // What the broker does to a group whose offsets have outlived its retention.
      fixture.kafka.admin().deleteConsumerGroups(List.of(fixture.name)).all().get();
      job.await(() -> fixture.inGroup(0) == 3 && fixture.inGroup(1) == 0);
      assertThat(fixture.stored().lease().time()).isAfter(dropped);
    }

    assertThat(recorder.tries()).hasSize(1);
  }

  @Test
  void twoSourcesMayReadOneTopic() {
    LoopFixture fixture = new LoopFixture(directory, Store.KAFKA).topic(1);
    fixture.addSource(fixture.name, "u").putObject("prop").put("client.id", "second");
    Recorder recorder = new Recorder(fixture.job());

    try (RunningJob job = recorder.start()) {
      job.await(() -> fixture.inGroup(0) == 0);
      fixture.send(0, List.of("x"));
      job.await(() -> fixture.inGroup(0) == 1);
    }

    assertThat(recorder.records())
        .extracting(Seen::table, Seen::value)
        .containsExactly(tuple("t", "x"), tuple("u", "x"));
  }

  @Test
  void aMissingTopicIsNamedAndNotRetried() {
    LoopFixture fixture = new LoopFixture(directory, Store.KAFKA);

    assertThatThrownBy(() -> new Recorder(fixture.job()).catchUp())
        .hasMessageContainingAll("There is no topic '" + fixture.name + "'", "Create it");
  }

  private static void begin(Producer<byte[], byte[]> producer, String topic, String... values) {
    producer.beginTransaction();
    for (String value : values) {
      producer.send(new ProducerRecord<>(topic, value.getBytes(UTF_8)));
    }
    producer.flush();
  }

  private static void recreate(LoopFixture fixture, List<String> values) throws Exception {
    fixture.kafka.admin().deleteTopics(List.of(fixture.name)).all().get();
    Awaitility.await().until(() -> !fixture.kafka.hasTopic(fixture.name));
    fixture.topic(1);
    try (Producer<byte[], byte[]> producer = fixture.kafka.newProducer(Map.of())) {
      values.forEach(
          value -> producer.send(new ProducerRecord<>(fixture.name, value.getBytes(UTF_8))));
    }
  }
}
