package dev.sluice.bench;

import static dev.sluice.bench.Case.onRequest;
import static dev.sluice.bench.Case.quick;

import java.io.IOException;
import java.util.List;

/** Every compatibility case, in the order in which they run. */
final class Cases {
  private static final String SPARK_2 = "2.4.6";
  private static final String SPARK_3 = "3.5.5";
  private static final String SPARK_4 = "4.1.2";

  static final List<Case> ALL =
      List.of(
          quick("spark-2.4", stage -> VersionCases.spark(stage, Spark.of(SPARK_2))),
          onRequest("spark-3.1", stage -> VersionCases.spark(stage, Spark.of("3.1.3"))),
          onRequest("spark-3.3", stage -> VersionCases.spark(stage, Spark.of("3.3.2"))),
          quick("spark-3.5", stage -> VersionCases.spark(stage, Spark.of(SPARK_3))),
          quick("spark-4.1", stage -> VersionCases.spark(stage, Spark.of(SPARK_4))),
          quick("state-upgrade", stage -> VersionCases.upgrade(stage, SPARK_2, SPARK_3, SPARK_4)),
          onRequest("state-3.1-3.3", stage -> VersionCases.upgrade(stage, "3.1.3", "3.3.2")),
          onRequest("spill-2.4", stage -> SpillCase.run(stage, Spark.of(SPARK_2))),
          onRequest("spill-4.1", stage -> SpillCase.run(stage, Spark.of(SPARK_4))),
          quick("hive", stage -> HiveCase.stream(stage, threeLines())),
          onRequest("backfill", stage -> HiveCase.backfill(stage, threeLines())),
          onRequest("hive-workers", stage -> HiveCase.onWorkers(stage, Spark.of(SPARK_3))),
          quick("workers", stage -> WorkerCases.mainJob(stage, Spark.of(SPARK_3))),
          onRequest("workers-state", stage -> WorkerCases.state(stage, Spark.of(SPARK_3))),
          onRequest("workers-2.4", stage -> WorkerCases.mainJob(stage, Spark.of(SPARK_2))),
          onRequest("workers-4.1", stage -> WorkerCases.mainJob(stage, Spark.of(SPARK_4))),
          onRequest("refused", stage -> WorkerCases.refused(stage, Spark.of(SPARK_3))),
          onRequest("yarn-2.4", stage -> YarnCases.mainJob(stage, Spark.of(SPARK_2))),
          onRequest("yarn-3.5", stage -> YarnCases.mainJob(stage, Spark.of(SPARK_3))),
          onRequest("yarn-state", stage -> YarnCases.state(stage, Spark.of(SPARK_3))),
          quick("kerberos-2.4", stage -> KerberosCase.run(Spark.of(SPARK_2))),
          onRequest("kerberos-3.5", stage -> KerberosCase.run(Spark.of(SPARK_3))),
          onRequest("scram", stage -> ScramCase.run(stage, Spark.of(SPARK_3))),
          onRequest("kafka-2.2", stage -> VersionCases.oldKafka(stage, Spark.of(SPARK_3))),
          onRequest("kafka-4.1", stage -> VersionCases.newKafka(stage, Spark.of(SPARK_3))),
          onRequest("hbase-2.1", stage -> VersionCases.hbase2(stage, Spark.of(SPARK_3))),
          onRequest("hbase-1.2", stage -> VersionCases.hbase1(stage, Spark.of(SPARK_2))),
          onRequest(
              "clients-2.2",
              stage -> VersionCases.vendor(Spark.of(SPARK_2), "kafka-2.2", "hbase-2.1")),
          onRequest(
              "clients-2.0",
              stage -> VersionCases.vendor(Spark.of(SPARK_2), "kafka-client-2.0", "hbase-1.2")));

  private Cases() {}

  private static Spark[] threeLines() throws IOException, InterruptedException {
    return new Spark[] {Spark.of(SPARK_2), Spark.of(SPARK_3), Spark.of(SPARK_4)};
  }
}
