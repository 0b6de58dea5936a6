package dev.sluice.bench;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What every comparison of the engines takes. */
class EngineOptions {
  @Option(
      names = "--engines",
      split = ",",
      defaultValue = "sluice,flink,spark",
      description = "Which engines to run; spark is hand-written Structured Streaming.")
  List<Engine> engines;

  @Option(names = "--records", description = "Records in the topic.")
  int records = 5_000_000;

  @Option(names = "--partitions", description = "Partitions of the topic.")
  int partitions = 4;

  @Option(names = "--runs", description = "Measured runs of each engine.")
  int runs = 3;

  @Option(names = "--heap", description = "Each engine's heap.")
  String heap = "2g";

  @Option(names = "--collector", description = "Each engine's collector: Parallel, G1, Serial.")
  String collector = "Parallel";

  @Option(names = "--jvm-option", description = "One more option for each engine's JVM.")
  List<String> moreJvmOptions = new ArrayList<>();

  @Option(names = "--jfr", description = "Leaves a flight recording in each run's directory.")
  boolean jfr;

  List<String> jvmOptions() {
    List<String> all =
        new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+Use" + collector + "GC"));
    if (jfr) {
      all.add("-XX:+UnlockDiagnosticVMOptions");
      all.add("-XX:+DebugNonSafepoints");
      all.add("-XX:StartFlightRecording=settings=profile,filename=engine.jfr");
    }
    all.addAll(moreJvmOptions);
    return all;
  }
}
