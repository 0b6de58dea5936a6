package dev.sluice.bench;

import java.util.List;
import picocli.CommandLine.Mixin;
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

  @Mixin JvmOptions jvm;

  List<String> jvmOptions() {
    return jvm.all();
  }
}
