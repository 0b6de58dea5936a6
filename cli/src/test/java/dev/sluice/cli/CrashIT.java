package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Kills the real bundle at each step of a batch and at random moments. The system properties {@code
 * sluice.kills} and {@code sluice.seed} make it the long run.
 */
class CrashIT extends LiveCase {
  private static final int KILLS_PER_STORE = (Integer.getInteger("sluice.kills", 6) + 2) / 3;
  private static final int SEED = Integer.getInteger("sluice.seed", 1);
  private static final List<String> STEPS = List.of("after-sink", "before-commit", "after-commit");
  private static final int KILLED = 137;

  @ParameterizedTest(name = "{0} store")
  @CsvSource({"kafka, 0", "hbase, 1", "file, 2"})
  void nothingIsLostAndNothingExactIsRepeated(String store, int firstStep) throws Exception {
    Random random = new Random(SEED * 3L + firstStep);
    CrashWorkload workload = new CrashWorkload(kafka, hbase, directory, store, random);
    for (int kill = 0; kill < KILLS_PER_STORE; kill++) {
      workload.send(4_000);
      JobFixture job = workload.job(50 + random.nextInt(250), "5m");
      // Every other driver's clock is an hour slow.
      String clock = "-Dsluice.fault.clockOffsetMs=" + (random.nextBoolean() ? 0 : -3_600_000);
      if (kill % 2 == 0) {
        String step =
            STEPS.get((firstStep + kill / 2) % STEPS.size()) + ":" + (1 + random.nextInt(6));
        try (Bundle run =
            new Bundle(
                job.file(),
                Map.of("SLUICE_JAVA_OPTS", clock + " -Dsluice.fault.halt=" + step),
                "run")) {
          run.awaitExit(KILLED);
        }
      } else {
        killAtRandom(job, clock, random);
      }
    }
    int repeated = workload.finishAndVerify();
    System.out.printf(
        "%s store: exact after %d kills; at-least-once output repeated %d records%n",
        store, KILLS_PER_STORE, repeated);
    if (KILLS_PER_STORE > STEPS.size() || !STEPS.get(firstStep).equals("after-commit")) {
      assertThat(repeated)
          .as("records written again, which shows that kills hit batches")
          .isPositive();
    }
  }

  /** One in four dies within its first batch, which may be the redo of another's. */
  private static void killAtRandom(JobFixture job, String clock, Random random)
      throws InterruptedException {
    boolean early = random.nextInt(4) == 0;
    try (Bundle run = new Bundle(job.file(), Map.of("SLUICE_JAVA_OPTS", clock), "run")) {
      run.awaitWhileAlive(() -> early ? run.log().contains("Starting at") : run.batches() > 0);
      Thread.sleep(random.nextInt(early ? 3_000 : 1_000));
      run.awaitWhileAlive(() -> true);
    }
  }
}
