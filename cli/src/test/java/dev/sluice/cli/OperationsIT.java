package dev.sluice.cli;

import static dev.sluice.cli.WatchedJob.PLANTED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What the person on call sees of a live bundle, with every library logging as it does by default.
 * {@code -Dsluice.sparks=SPARK_HOME:JAVA_HOME,...} names installations to use, not the local Spark.
 */
@Tag("slow")
class OperationsIT {
  private static final Pattern UI = Pattern.compile("Spark's UI is at http://.*:(\\d+)");
  private static final String LOCAL = "the local Spark";
  private static final String PROMETHEUS =
      """
      spark.metrics.conf.driver.sink.prometheusServlet.class org.apache.spark.metrics.sink.PrometheusServlet
      spark.metrics.conf.driver.sink.prometheusServlet.path /metrics/prometheus
      """;

  @AutoClose
  private static final Sandbox SECURED =
      Sandbox.builder().kafkaUser(WatchedJob.USER, WatchedJob.KAFKA_PASSWORD).start();

  @TempDir Path directory;
  @AutoClose private WatchedJob job;
  @AutoClose private GraphiteServer graphite;
  @AutoClose private Bundle run;
  private SparkUi ui;
  private boolean hasPrometheusSink;

  static String[] sparks() {
    return System.getProperty("sluice.sparks", LOCAL).split(",");
  }

  @ParameterizedTest
  @MethodSource("sparks")
  void showsWhatTheJobDoesAndNoPassword(String spark) throws Exception {
    job = new WatchedJob(directory, SECURED.kafka(), Sandbox.shared().hbase());
    graphite = new GraphiteServer();
    job.sendBacklog(Duration.ofHours(2));
    run = new Bundle(job.file.file(), environment(spark), job.with("run"));
    run.awaitWhileAlive(() -> run.batches() > 0);
    ui =
        new SparkUi(
            Integer.parseInt(UI.matcher(run.log()).results().findFirst().orElseThrow().group(1)));

    checkLagInAnOutage();
    checkMetrics();
    checkPrometheusSink();
    checkTabs();
    // Spark itself would keep them until the driver has collected garbage.
    await().untilAsserted(() -> assertThat(shuffleFiles()).isEmpty());
    Map<String, String> shown = ui.everything();
    run.sendSigterm();
    run.awaitExit(0);

    assertThat(run.log())
        .containsPattern("Spark \\d\\S+ from \\S+/spark-core\\S+jar")
        .containsPattern("Scala 2\\S+ from \\S+/scala-library\\S+jar")
        .containsPattern("Hadoop \\d\\S+ from \\S+/hadoop-\\S+jar")
        .containsPattern("Java \\d\\S+ from /")
        .containsPattern("Kafka client 3\\S+ from \\S+/sluice-spark-\\S+jar")
        .containsPattern("HBase client 2\\S+ from \\S+/sluice-spark-\\S+jar");
    checkGraphiteSink();
    checkNoPassword(shown);
  }

  private Map<String, String> environment(String spark) throws IOException {
    Map<String, String> variables = new HashMap<>(Map.of("SPARK_LOCAL_IP", "127.0.0.1"));
    if (!spark.equals(LOCAL)) {
      variables.put("SPARK_HOME", spark.split(":")[0]);
      variables.put("JAVA_HOME", spark.split(":")[1]);
    }
    hasPrometheusSink = !spark.contains("spark-2.");
    for (String log4j : List.of("log4j.properties", "log4j2.properties")) {
      String quiet = Files.readString(JobFixture.ROOT.resolve("config").resolve(log4j));
      job.file.write("all-" + log4j, quiet.replaceAll("(?i)= ?(error|off)", "=info"));
    }
    variables.put(
        "SLUICE_JAVA_OPTS",
        "-Dlog4j2.configurationFile=%1$s/all-log4j2.properties -Dlog4j.configuration=file:%1$s/all-log4j.properties"
            .formatted(directory));
    Path settings =
        job.file.write(
            "spark.conf",
            """
            spark.master local[2]
            spark.ui.port 0
            spark.eventLog.enabled true
            spark.eventLog.compress false
            spark.local.dir %s
            spark.eventLog.dir %s
            spark.metrics.namespace etl
            spark.metrics.conf.driver.sink.graphite.class org.apache.spark.metrics.sink.GraphiteSink
            spark.metrics.conf.driver.sink.graphite.host 127.0.0.1
            spark.metrics.conf.driver.sink.graphite.port %s
            """
                    .formatted(
                        directory.resolve("scratch"),
                        Files.createDirectory(directory.resolve("events")),
                        graphite.port())
                + (hasPrometheusSink ? PROMETHEUS : ""));
    variables.put("SLUICE_SPARK_OPTS", "--properties-file " + settings);
    return variables;
  }

  /** No batch ends meanwhile, so none can have brought these figures. */
  private void checkLagInAnOutage() throws Exception {
    job.registry.goDown();
    job.sendMore(Duration.ofHours(1));
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() -> {
          Map<String, Double> metrics = ui.metrics(job.name);
          assertThat(metrics)
              .contains(
                  entry("inOutage", 1.0), entry("lagRecords", 10.0), entry("recordsIn", 102.0));
          assertThat(metrics.get("lagSeconds")).isBetween(3600.0, 3750.0);
          assertThat(metrics.get("lastCommitAgeSeconds")).isBetween(1.0, 70.0);
        });
    job.registry.comeBack();
    run.awaitWhileAlive(() -> run.log().contains("The outage is over"));
  }

  private void checkMetrics() throws Exception {
    Map<String, Double> metrics = ui.metrics(job.name);
    assertThat(metrics)
        .contains(
            entry("recordsIn", 112.0),
            // Ten rows, five rows, and the ten windows that have closed.
            entry("recordsOut", 25.0),
            entry("badSkipped", 1.0),
            entry("late", 1.0),
            entry("lookups", 111.0),
            entry("lookupGets", 15.0),
            entry("lookupGetsNotFound", 2.0),
            entry("lookupHitRate", 0.5),
            entry("lagRecords", 0.0),
            entry("lagSeconds", 0.0),
            entry("watermarkMillis", WatchedJob.FIRST_EVENT + 108_000.0),
            entry("batch", 2.0),
            entry("step.state", 2.0),
            entry("step.sink.visitors." + job.name, 2.0),
            entry("step.sink.traffic." + job.name + "_counts", 2.0));
    assertThat(List.of("stateBytes", "bytesIn", "lookupMicros", "step.cut", "step.commit"))
        .allSatisfy(name -> assertThat(metrics.get(name)).as(name).isPositive());
  }

  private void checkPrometheusSink() throws Exception {
    if (hasPrometheusSink) {
      assertThat(ui.page("/metrics/prometheus/"))
          .contains(
              "metrics_etl_driver_sluice_" + job.name + "_recordsIn_Count{type=\"counters\"} 112")
          .contains(
              "metrics_etl_driver_sluice_" + job.name + "_lagRecords_Value{type=\"gauges\"} 0");
    }
  }

  private List<String> shuffleFiles() throws IOException {
    return files("scratch").keySet().stream().filter(name -> name.contains("/shuffle_")).toList();
  }

  private void checkTabs() throws Exception {
    await()
        .untilAsserted(() ->
            assertThat(ui.api("/streaming/batches").findValues("inputSize"))
                .map(JsonNode::asLong)
                .filteredOn(size -> size > 0)
                .containsExactlyInAnyOrder(102L, 10L));
    assertThat(ui.api("/jobs").findValuesAsText("description"))
        .contains(
            "batch 1: visitors to " + job.name, "batch 2: traffic to " + job.name + "_counts");
  }

  /** Spark reports to its sinks once more as it stops. */
  private void checkGraphiteSink() {
    String line = "etl.driver.sluice." + job.name + ".recordsIn.count 112 ";
    await().untilAsserted(() -> assertThat(graphite.received()).contains(line));
  }

  private void checkNoPassword(Map<String, String> pages) throws IOException {
    Map<String, String> events = files("events");
    assertThat(pages.get("/environment/")).contains("LOGIN=****");
    assertThat(String.join("", events.values())).contains("LOGIN=****", "answered 503");
    assertThat(run.log()).contains("sasl.jaas.config", "answered 503");
    assertThat(pages.keySet())
        .anyMatch(path -> path.startsWith("/stages/stage"))
        .anyMatch(path -> path.startsWith("/streaming/batch"));

    Map<String, String> all = new TreeMap<>(pages);
    all.putAll(events);
    assertThat(files("state")).isNotEmpty();
    all.putAll(files("state"));
    all.put("the log", run.log());
    all.put("the group", groupOffsets());
    for (String command : List.of("offsets show", "offsets history", "offsets export")) {
      all.put(command, job.file.sluice(command, job.with()).succeeded().toString());
    }
    all.values().removeIf(text -> !text.contains(PLANTED));
    assertThat(all.keySet()).as("places with a password").isEmpty();
  }

  private String groupOffsets() {
    var offsets = SECURED.kafka().admin().listConsumerGroupOffsets(job.name);
    String stored =
        offsets
            .partitionsToOffsetAndMetadata()
            .toCompletionStage()
            .toCompletableFuture()
            .join()
            .toString();
    assertThat(stored).contains("offset=112");
    return stored;
  }

  private Map<String, String> files(String below) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    try (Stream<Path> all = Files.walk(directory.resolve(below))) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        texts.put(file.toString(), Files.readString(file, ISO_8859_1));
      }
    }
    return texts;
  }
}
