package dev.sluice.bench;

import java.io.IOException;
import java.util.List;

/** Jobs on two executors, of which one is killed in the middle of a batch. */
final class WorkerCases {
  private WorkerCases() {}

  static void mainJob(Stage stage, Spark spark) throws IOException, InterruptedException {
    MainJob job = MainJob.loaded(stage.servers());
    try (Workers workers = new Workers(spark)) {
      job.runAndCheck(killing(workers), JobEdits::exactlyOnce);
    }
  }

  static void state(Stage stage, Spark spark) throws IOException, InterruptedException {
    CarriedState job = new CarriedState(stage.servers(), JobEdits::exactlyOnce);
    job.sendNextPart();
    try (Workers workers = new Workers(spark)) {
      job.finishAndCheck(killing(workers), spark);
    }
  }

  static void refused(Stage stage, Spark spark) throws IOException, InterruptedException {
    MainJob job = MainJob.loaded(stage.servers());
    List<String> arguments = job.arguments(unchanged -> {});
    for (String setting : List.of("spark.streaming.concurrentJobs=2", "spark.speculation=true")) {
      spark
          .withConf(setting)
          .submitToFail(job.run(), arguments, "Cannot run with " + setting.replaceFirst("=.*", ""));
    }
  }

  /** The kill comes after the first commit, when the executor holds state and producers. */
  static Submitter killing(Workers workers) {
    // Many clusters have this among their defaults.
    Spark spark =
        workers.spark().withConf("spark.serializer=org.apache.spark.serializer.KryoSerializer");
    return (run, arguments) -> {
      try (Submission job = new Submission(spark, run, arguments)) {
        job.await("the first commit", () -> Logs.of(run).contains(" records in "));
        workers.killExecutorInTask();
        job.awaitSuccess();
      }
      Logs.require(Logs.of(run), run.name(), "ExecutorLostFailure", 1);
    };
  }
}
