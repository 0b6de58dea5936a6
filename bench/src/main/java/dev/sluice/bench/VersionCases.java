package dev.sluice.bench;

import dev.sluice.bench.cluster.OldServers;
import dev.sluice.sandbox.Sandbox;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The main job on other versions of Spark, the servers and the clients. */
final class VersionCases {
  private VersionCases() {}

  static void spark(Stage stage, Spark spark) throws IOException, InterruptedException {
    MainJob.loaded(stage.servers()).runAndCheck(spark, job -> {});
  }

  /** Each Spark goes on from the state that the one before it left. */
  static void upgrade(Stage stage, String... versions) throws IOException, InterruptedException {
    CarriedState job = new CarriedState(stage.servers(), unchanged -> {});
    for (String version : versions) {
      job.runNextPart(Spark.of(version));
    }
    Spark last = Spark.of(versions[versions.length - 1]);
    job.finishAndCheck(last, last);
  }

  static void oldKafka(Stage stage, Spark spark) throws IOException, InterruptedException {
    try (OldServers old = new OldServers(Provided.java8())) {
      var kafka = old.kafka(Provided.classPath("kafka-2.2"));
      MainJob.loaded(new Servers(old.bootstrapServers(), kafka, stage.servers().hbase()))
          .runAndCheck(spark, JobEdits::exactlyOnce);
    }
  }

  static void newKafka(Stage stage, Spark spark) throws IOException, InterruptedException {
    try (Sandbox sandbox = Sandbox.builder().kafkaJars(Provided.classPath("kafka-4.1")).start()) {
      var kafka = sandbox.kafka();
      MainJob.loaded(new Servers(kafka.bootstrapServers(), kafka, stage.servers().hbase()))
          .runAndCheck(spark, JobEdits::exactlyOnce);
    }
  }

  static void hbase2(Stage stage, Spark spark) throws IOException, InterruptedException {
    hbase(stage, spark, "hbase-2.1");
  }

  static void hbase1(Stage stage, Spark spark) throws IOException, InterruptedException {
    hbase(stage, spark.withBundle(Provided.bundle("2.4-hbase-1")), "hbase-1.2");
  }

  private static void hbase(Stage stage, Spark spark, String runtime)
      throws IOException, InterruptedException {
    try (OldServers old = new OldServers(Provided.java8())) {
      Servers shared = stage.servers();
      Servers servers =
          new Servers(
              shared.bootstrapServers(), shared.kafka(), old.hbase(Provided.classPath(runtime)));
      servers.putCustomers();
      MainJob.loaded(servers).runAndCheck(spark, JobEdits::offsetsInHBase);
    }
  }

  /** As on a vendor's cluster: Spark's jars, then the servers' own clients, and last the bundle. */
  static void vendor(Spark spark, String kafkaRuntime, String hbaseRuntime)
      throws IOException, InterruptedException {
    String hbaseJars = Provided.classPath(hbaseRuntime);
    List<String> clients =
        Stream.concat(
                jars(Provided.classPath(kafkaRuntime), "kafka-clients-.*"),
                jars(hbaseJars, "(hbase|htrace|metrics-core)-.*"))
            .toList();
    String classPath = spark.home().resolve("jars/*") + ":" + String.join(":", clients);
    try (OldServers old = new OldServers(Provided.java8())) {
      var kafka = old.kafka(Provided.classPath("kafka-2.2"));
      Servers servers = new Servers(old.bootstrapServers(), kafka, old.hbase(hbaseJars));
      servers.putCustomers();
      MainJob job = MainJob.loaded(servers);
      job.runAndCheck(
          spark.with("--driver-class-path", classPath).withJvmOption("-verbose:class"),
          JobEdits::exactlyOnce);
      for (String loaded : List.of("KafkaConsumer", "ConnectionFactory")) {
        if (Logs.of(job.run())
            .lines()
            .filter(line -> line.contains("." + loaded + " from "))
            .noneMatch(line -> clients.stream().anyMatch(line::contains))) {
          throw new IllegalStateException(loaded + " was not loaded from " + clients);
        }
      }
    }
  }

  private static Stream<String> jars(String classPath, String name) {
    return Stream.of(classPath.split(File.pathSeparator, -1))
        .filter(jar -> new File(jar).getName().matches(name));
  }
}
