package dev.sluice.bench;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What each engine's JVM is started with. */
final class JvmOptions {
  @Option(names = "--heap", description = "Each engine's heap.")
  String heap = "2g";

  @Option(names = "--collector", description = "Each engine's collector: Parallel, G1, Serial.")
  String collector = "Parallel";

  @Option(names = "--jvm-option", description = "One more option for each engine's JVM.")
  List<String> moreJvmOptions = new ArrayList<>();

  @Option(names = "--jfr", description = "Leaves a flight recording in each run's directory.")
  boolean jfr;

  List<String> all() {
    List<String> all =
        new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+Use" + collector + "GC"));
    // Only bin/sluice has a cache of classes to start from.
    all.add("-XX:AOTMode=off");
    if (jfr) {
      all.add("-XX:+UnlockDiagnosticVMOptions");
      all.add("-XX:+DebugNonSafepoints");
      all.add("-XX:StartFlightRecording=settings=profile,filename=engine.jfr");
    }
    all.addAll(moreJvmOptions);
    return all;
  }
}
