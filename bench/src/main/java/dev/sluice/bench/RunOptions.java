package dev.sluice.bench;

import java.util.List;
import picocli.CommandLine.Option;

final class RunOptions extends EngineOptions {
  @Option(
      names = "--workloads",
      split = ",",
      defaultValue = "lifecycle,inserts,project,mirror,shipments,relay",
      description = "Which workloads to run.")
  List<Workload> workloads;

  @Option(names = "--warm-ups", description = "Unmeasured runs first, to warm the servers.")
  int warmUps = 2;

  @Option(names = "--keep", description = "Leaves the loaded sandbox up for the next invocation.")
  boolean keep;
}
