package dev.sluice.cli;

import static java.util.concurrent.CompletableFuture.runAsync;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sandbox.HBaseServer;
import dev.sluice.sandbox.KafkaServers;
import dev.sluice.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Servers die under the real bundle while it is working through a backlog. */
@Tag("slow")
class OutageIT {
  private static final int BROKERS = 3;

  @TempDir Path directory;

  @Test
  void oneRunRidesOutTheDeathOfALeaderOfHBaseAndOfEveryBroker() throws Exception {
    try (Sandbox sandbox = Sandbox.builder().brokers(BROKERS).start()) {
      KafkaServers kafka = sandbox.kafka();
      HBaseServer hbase = Sandbox.shared().hbase();
      CrashWorkload workload = new CrashWorkload(kafka, hbase, directory, "kafka", new Random(1));
      workload.send(100_000);

      try (Bundle run = new Bundle(workload.job(200, "5m").file(), Map.of(), "run")) {
        awaitMoreBatches(run);
        int leader = kafka.leader(workload.name, 0);
        kafka.kill(leader);
        awaitMoreBatches(run);
        kafka.restart(leader);

        hbase.kill();
        hbase.restart();
        awaitMoreBatches(run);

        IntStream.range(0, BROKERS).forEach(kafka::kill);
        IntStream.range(0, BROKERS)
            .mapToObj(
                broker -> runAsync(() -> kafka.restart(broker), task -> new Thread(task).start()))
            .toList()
            .forEach(CompletableFuture::join);
        awaitMoreBatches(run);

        run.sendSigterm();
        run.awaitExit(0);
        assertThat(run.log()).as("the backlog outlasted the faults").doesNotContain("lag 0");
      }
      workload.finishAndVerify();
    }
  }

  @Test
  void anOutageThatLastsStopsTheJobCleanlyAndARestartLosesNothing() throws Exception {
    Sandbox sandbox = Sandbox.shared().startBoth();
    CrashWorkload workload =
        new CrashWorkload(sandbox.kafka(), sandbox.hbase(), directory, "file", new Random(2));
    workload.send(20_000);

    try (Bundle run = new Bundle(workload.job(200, "1s").file(), Map.of(), "run")) {
      awaitMoreBatches(run);
      sandbox.hbase().kill();
      try {
        run.awaitExit(1);
      } finally {
        sandbox.hbase().restart();
      }
      assertThat(run.log().lines())
          .anyMatch(line -> line.matches("Giving up .*batch.retryFor.*HBase.*"));
    }
    workload.finishAndVerify();
  }

  /** Three, since one may have been done, and another under way, before the fault. */
  private static void awaitMoreBatches(Bundle run) {
    long before = run.batches();
    run.awaitWhileAlive(() -> run.batches() >= before + 3);
  }
}
