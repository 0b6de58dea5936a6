package dev.sluice.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.bench.cluster.MiniHadoop;
import dev.sluice.bench.cluster.Sites;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Cluster mode on YARN, with all files shipped, and the offsets or the state on HDFS. */
final class YarnCases {
  private YarnCases() {}

  static void mainJob(Stage stage, Spark spark) throws IOException, InterruptedException {
    MainJob job = MainJob.loaded(stage.servers());
    try (MiniHadoop hadoop = new MiniHadoop(job.run().directory().resolve("hadoop"))) {
      Spark yarn = onYarn(spark, hadoop, "job.json,changes.avsc,hbase-site.xml");
      job.runAndCheck(
          shipping(yarn),
          file -> {
            file.remove("hbase");
            JobEdits.set(file, "offsets", Map.of("store", "file", "path", "hdfs:///offsets"));
          });
      hadoop.requireFilesIn("/offsets");
      Logs.require(Logs.of(job.run()), "spark-submit", "final status: SUCCEEDED", 1);

      job.arguments(file -> ((ObjectNode) file.at("/sources/0")).put("topic", "absent"));
      yarn.submitToFail(job.run(), List.of("run", "job.json"), "There is no topic 'absent'");
      Logs.require(Logs.of(job.run()), "spark-submit", "final status: FAILED", 1);
    }
  }

  /** A second application goes on from the state that the first has left. */
  static void state(Stage stage, Spark spark) throws IOException, InterruptedException {
    CarriedState job =
        new CarriedState(
            stage.servers(), file -> JobEdits.set(file, "state", Map.of("path", "hdfs:///state")));
    Path directory = Project.ROOT.resolve("bench/target/runs/hadoop_" + System.currentTimeMillis());
    try (MiniHadoop hadoop = new MiniHadoop(directory)) {
      Submitter yarn = shipping(onYarn(spark, hadoop, "job.json"));
      job.runNextPart(yarn);
      job.finishAndCheck(yarn, spark);
      hadoop.requireFilesIn("/state");
    }
  }

  /** Names the job as a container sees it: its full path would lead to the original. */
  private static Submitter shipping(Spark yarn) {
    return (run, arguments) -> {
      Sites.write(run.directory().resolve("hbase-site.xml"), run.servers().hbase().properties());
      yarn.submit(run, List.of("run", "job.json", "--until-caught-up"));
    };
  }

  private static Spark onYarn(Spark spark, MiniHadoop hadoop, String files) {
    return spark
        .withVariable("HADOOP_CONF_DIR", hadoop.clientSettings().toString())
        .with("--master", "yarn", "--deploy-mode", "cluster", "--num-executors", "2")
        .with("--executor-memory", "600m", "--files", files)
        .withConf(
            "spark.ui.enabled=false",
            "spark.yarn.maxAppAttempts=1",
            "spark.yarn.jars=local:" + spark.home().resolve("jars/*"))
        .withConf(
            Stream.of("spark.yarn.appMasterEnv.", "spark.executorEnv.")
                .flatMap(to ->
                    Stream.of(to + "SPARK_LOCAL_IP=127.0.0.1", to + "JAVA_HOME=" + spark.java()))
                .toArray(String[]::new));
  }
}
