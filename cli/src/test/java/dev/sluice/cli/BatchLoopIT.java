package dev.sluice.cli;

import static dev.sluice.cli.LoopFixture.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.cli.Recorder.Seen;
import dev.sluice.cli.Recorder.Try;
import dev.sluice.conf.OffsetsConf.Store;
import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import dev.sluice.engine.plan.Sessions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BatchLoopIT {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"KAFKA, exception", "KAFKA, error", "HBASE, error", "FILE, exception"})
  void aFailedSinkCommitsNothingBlocksLaterBatchesAndIsRedoneAsItWasCut(Store store, String kind) {
    LoopFixture fixture = new LoopFixture(directory, store).topic(1);
    fixture.send(0, numbers(0, 3));
    Recorder failing =
        new Recorder(
            fixture.job(),
            attempt -> {
              if (attempt.number() == 2) {
                fixture.send(0, numbers(4, 9));
                if (kind.equals("error")) {
                  throw new NoSuchMethodError("broken sink");
                }
                throw new IllegalStateException("broken sink");
              }
            });
    try (RunningJob job = failing.start()) {
      job.await(() -> fixture.inGroup(0) == 3);
      fixture.send(0, numbers(3, 4));
      assertThat(job.awaitFailure()).hasRootCauseMessage("broken sink");
    }
    assertThat(failing.tries()).extracting(Try::number).containsExactly(1L, 2L);
    assertThat(fixture.position()).isEqualTo("0=3");

    Recorder restarted = new Recorder(fixture.job()).catchUp();

    Try failed = failing.tries().get(1);
    assertThat(restarted.tries()).extracting(Try::number).containsExactly(2L, 3L);
    assertThat(restarted.tries().get(0).records()).isEqualTo(failed.records());
    assertThat(restarted.values()).isEqualTo(numbers(3, 9));
    assertThat(fixture.position()).isEqualTo("0=9");
  }

  @Test
  void anOutageIsRetriedWithTheSameCutAndNewStamps() {
    LoopFixture fixture = new LoopFixture(directory, Store.KAFKA).topic(1);
    fixture.send(0, numbers(0, 3));
    AtomicInteger failures = new AtomicInteger(2);
    Recorder recorder =
        new Recorder(
            fixture.job(),
            attempt -> {
              if (failures.getAndDecrement() > 0) {
                fixture.send(0, List.of("later"));
                throw new OutageException("HBase is away", null);
              }
            });

    try (RunningJob job = recorder.start()) {
      job.await(() -> fixture.inGroup(0) == 5);
    }

    List<Try> tries = recorder.tries();
    assertThat(tries).extracting(Try::number).containsExactly(1L, 1L, 1L, 2L);
    assertThat(tries.get(2).records()).isEqualTo(tries.get(0).records());
    assertStampsNeverOverlap(tries);
  }

  @Test
  void anOutageThatOutlastsRetryForStopsTheJob() {
    LoopFixture fixture =
        new LoopFixture(directory, Store.FILE).topic(1).set("batch", "retryFor", "500ms");
    fixture.send(0, numbers(0, 3));
    Recorder recorder =
        new Recorder(
            fixture.job(),
            attempt -> {
              throw new OutageException("HBase is away", null);
            });

    assertThatThrownBy(recorder::catchUp)
        .isInstanceOf(SluiceException.class)
        .hasMessageContainingAll("'batch.retryFor' has passed", "HBase is away");
    assertThat(recorder.tries()).hasSizeGreaterThan(1);
    assertThat(fixture.position()).isEqualTo("0=0");
  }

  @Test
  void aBacklogIsReadOnceInBoundedBatchesThatAdvanceTogetherInTime() {
    LoopFixture fixture = new LoopFixture(directory, Store.KAFKA).topic(2);
    String other = JobFixture.unique("other");
    fixture.kafka.createTopic(other, 1);
    fixture.addSource(other, "u");
    // Rates differ and change, so cutting in proportion to lag would pull partitions apart.
    Random random = new Random(3);
    long began = System.currentTimeMillis() - 3_600_000;
    for (int i = 0; i < 2000; i++) {
      boolean toOther = random.nextInt(2000) < i;
      int partition = toOther || i > 700 ? 0 : random.nextInt(2);
      fixture.send(toOther ? other : fixture.name, partition, began + i * 1000L, "" + i);
    }
    fixture.kafka.producer().flush();

    Recorder recorder = new Recorder(fixture.set("batch", "maxRecords", 200).job()).catchUp();

    assertThat(recorder.values()).containsExactlyInAnyOrderElementsOf(numbers(0, 2000));
    assertThat(recorder.tries()).hasSize(10);
    for (Try batch : recorder.tries()) {
      int first = (int) (batch.number() - 1) * 200;
      assertThat(batch.records())
          .hasSize(200)
          .allSatisfy(
              seen -> assertThat(Integer.valueOf(seen.value())).isBetween(first - 50, first + 250));
    }
    assertStampsNeverOverlap(recorder.tries());
  }

  @Test
  void anyTimestampsAndBatchSizeGiveEachRecordOnceAndInOrder() {
    Random random = new Random(11);
    for (int round = 0; round < 4; round++) {
      LoopFixture fixture = new LoopFixture(directory, Store.FILE).topic(3);
      long now = System.currentTimeMillis();
      List<Seen> sent = new ArrayList<>();
      long[] ends = new long[3];
      for (int i = 0; i < 40; i++) {
        int partition = random.nextInt(3);
        long[] times = {now, now + 86_400_000L + i, random.nextLong(now), random.nextInt(3)};
        fixture.send(fixture.name, partition, times[round], "" + i);
        sent.add(new Seen("t", partition, ends[partition]++, times[round], "" + i));
      }
      fixture.kafka.producer().flush();
      int most = 1 + round * 3;

      Recorder recorder = new Recorder(fixture.set("batch", "maxRecords", most).job()).catchUp();

      for (int partition : new int[] {0, 1, 2}) {
        assertThat(recorder.records().stream().filter(seen -> seen.partition() == partition))
            .as("round %s", round)
            .containsExactlyElementsOf(
                sent.stream().filter(seen -> seen.partition() == partition).toList());
      }
      assertThat(recorder.tries()).hasSize((40 + most - 1) / most);
    }
  }

  @Test
  void theFirstBatchWaitsForNoTick() {
    LoopFixture fixture =
        new LoopFixture(directory, Store.KAFKA).topic(1).set("batch", "interval", "24h");
    fixture.send(0, numbers(0, 3));
    Recorder recorder = new Recorder(fixture.job());

    try (RunningJob job = recorder.start()) {
      job.await(() -> fixture.inGroup(0) == 3);
    }

    assertThat(recorder.values()).isEqualTo(numbers(0, 3));
  }

  @ParameterizedTest
  @EnumSource
  void aSecondInstanceTakesOverAndNothingOfTheFirstWins(Store store) {
    LoopFixture fixture = new LoopFixture(directory, store).topic(1);
    fixture.send(0, numbers(0, 3));
    CompletableFuture<Void> wakes = new CompletableFuture<>();
    Recorder first = new Recorder(fixture.job(), attempt -> wakes.join());
    Recorder second = new Recorder(fixture.job());

    try (RunningJob job = first.start()) {
      job.await(() -> !first.tries().isEmpty());
      fixture.send(0, numbers(3, 5));
      try {
        withClockOffset(-3_600_000, second::catchUp);
      } finally {
        wakes.complete(null);
      }
      assertThat(job.awaitFailure()).hasMessageContaining("has taken over the offsets");
    }

    assertThat(first.tries()).hasSize(1);
    assertThat(second.tries().get(0).records()).isEqualTo(first.records());
    assertStampsNeverOverlap(
        List.of(first.tries().get(0), second.tries().get(0), second.tries().get(1)));
    assertThat(fixture.position()).isEqualTo("0=5");
    assertThat(fixture.stored().commit().batch()).isEqualTo(2);
  }

  @Test
  void overlappingBatchesAreRefused() {
    LoopFixture fixture = new LoopFixture(directory, Store.KAFKA);
    SparkConf conf = Sessions.open(fixture.job()).sparkContext().conf();
    conf.set("spark.streaming.concurrentJobs", "2");
    try {
      assertThatThrownBy(() -> new Recorder(fixture.job()).catchUp())
          .hasMessageContaining("spark.streaming.concurrentJobs=2");
    } finally {
      conf.remove("spark.streaming.concurrentJobs");
    }
  }

  static void withClockOffset(long millis, Runnable action) {
    System.setProperty("sluice.fault.clockOffsetMs", String.valueOf(millis));
    try {
      action.run();
    } finally {
      System.clearProperty("sluice.fault.clockOffsetMs");
    }
  }

  private static void assertStampsNeverOverlap(List<Try> tries) {
    for (int i = 1; i < tries.size(); i++) {
      assertThat(tries.get(i).firstStamp())
          .as("the first stamp of try %s", i)
          .isGreaterThanOrEqualTo(tries.get(i - 1).firstStamp() + Recorder.STAMPS);
    }
  }
}
