package dev.sluice.sandbox;

import java.util.List;

/** What the servers' JVMs are set up for. */
public enum Tuning {
  /** Tests and the demo: the simple compiler only, and small heaps. */
  QUICK_START,
  /** Benchmarks: the optimising compiler, and heaps that hold a large load. */
  THROUGHPUT;

  List<String> jvmOptions() {
    return switch (this) {
      case QUICK_START ->
          List.of(
              "-Xms256m",
              "-Xmx1g",
              "-XX:+UseSerialGC",
              "-XX:TieredStopAtLevel=1",
              "-XX:+UnlockDiagnosticVMOptions",
              "-XX:-BytecodeVerificationRemote");
      case THROUGHPUT ->
          List.of(
              "-Xms2g",
              "-Xmx4g",
              "-XX:+UseParallelGC",
              "-XX:+IgnoreUnrecognizedVMOptions",
              "-XX:+UseTransparentHugePages");
    };
  }
}
