package dev.sluice.bench;

import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a comparison of the engines takes. */
final class RunOptions {
  @Option(
      names = "--workloads",
      split = ",",
      defaultValue = "lifecycle,inserts,mirror,shipments,relay,tumbling,session,join",
      description = "Which of these to run: ${COMPLETION-CANDIDATES}.")
  List<Goal> workloads;

  @Option(
      names = "--engines",
      split = ",",
      defaultValue = "sluice,flink,spark,bare",
      description = "Which engines to run, of those that a workload has.")
  List<String> engines;

  @Option(names = "--records", description = "Records in the topic, or 0 for each workload's own.")
  int records;

  @Option(names = "--partitions", description = "Partitions of the topic.")
  int partitions = 4;

  @Option(names = "--runs", description = "Measured runs of each engine.")
  int runs = 3;

  @Option(names = "--warm-ups", description = "Unmeasured runs first, to warm the servers.")
  int warmUps = 1;

  @Option(names = "--keep", description = "Leaves the loaded sandbox up for the next invocation.")
  boolean keep;

  @Mixin JvmOptions jvm;
}
