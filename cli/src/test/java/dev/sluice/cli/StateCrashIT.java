package dev.sluice.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Kills the real bundle while it runs windows, sessions, a join and aggregates over a change feed.
 * The system properties {@code sluice.kills} and {@code sluice.seed} make it the long run.
 */
class StateCrashIT extends LiveCase {
  private static final List<String> PIPELINES = List.of("tumbling", "growing", "settled", "teams");
  private static final List<String> STEPS = List.of("before-commit", "after-sink", "after-commit");
  private static final int KILLED = 137;

  @Test
  void nothingIsCountedTwiceAndNothingStaleIsLeft() throws Exception {
    int kills = Integer.getInteger("sluice.kills", 2);
    Random random = new Random(Integer.getInteger("sluice.seed", 1));
    StateWorkload workload = new StateWorkload(kafka, hbase, random);
    String job = workload.newJob();
    for (int kill = 0; kill < kills; kill++) {
      workload.send(250);
      Path file = workload.job(directory, job, PIPELINES, 50 + random.nextInt(200)).file();
      // Every other driver's clock is an hour slow.
      String options = "-Dsluice.fault.clockOffsetMs=" + (random.nextBoolean() ? 0 : -3_600_000);
      if (kill % 2 == 0) {
        String step = STEPS.get(kill / 2 % STEPS.size());
        int count = 1 + random.nextInt(step.equals("after-sink") ? 10 : 2);
        options += " -Dsluice.fault.halt=" + step + ":" + count;
      }
      try (Bundle run = new Bundle(file, Map.of("SLUICE_JAVA_OPTS", options), "run")) {
        if (kill % 2 == 0) {
          run.awaitExit(KILLED);
        } else {
          run.awaitWhileAlive(() -> run.batches() > 0);
          Thread.sleep(random.nextInt(1_000));
        }
      }
    }
    workload.job(directory, job, PIPELINES, 10_000).catchUp().succeeded();
    System.out.printf(
        "%d rows exact after %d kills%n", workload.verify(directory, job, PIPELINES), kills);
  }
}
