package dev.sluice.bench;

import dev.sluice.bench.decode.DecodeCommand;
import dev.sluice.bench.functions.FunctionsCommand;
import dev.sluice.sandbox.BackgroundSandbox;
import dev.sluice.sandbox.Sandbox;
import dev.sluice.sandbox.Tuning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The program behind {@code bin/bench}. */
@Command(
    name = "bench",
    showDefaultValues = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      DecodeCommand.class,
      FunctionsCommand.class,
      StatefulCommand.class,
      ScaleCommand.class,
      LatencyCommand.class,
      StartCommand.class,
      HiveCommand.class,
      SoakCommand.class,
      CompatibilityCommand.class
    })
public final class Bench {
  private final BackgroundSandbox kept =
      new BackgroundSandbox(Project.ROOT.resolve("bench/target/sandbox"));

  @Spec CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Command(name = "run", description = "Compares the engines, from Kafka to HBase.")
  void run(@Mixin RunOptions options) throws IOException, InterruptedException {
    if (options.records <= Comparison.START_UP_RECORDS || options.runs < 1) {
      throw new ParameterException(
          spec.commandLine(),
          "Give at least one run, of more than " + Comparison.START_UP_RECORDS + " records");
    }
    if (options.keep || kept.isUp()) {
      kept.up(Tuning.THROUGHPUT);
      compare(new Servers(kept.bootstrapServers(), kept.kafka(), kept.hbase()), options);
    } else {
      try (Sandbox sandbox = Sandbox.builder().tuning(Tuning.THROUGHPUT).start()) {
        compare(Servers.of(sandbox), options);
      }
    }
  }

  @Command(name = "down", description = "Stops the sandbox that --keep left up.")
  void down() {
    kept.down();
  }

  private static void compare(Servers servers, RunOptions options)
      throws IOException, InterruptedException {
    servers.loadCustomers();
    List<String> rows = new ArrayList<>();
    for (Workload workload : options.workloads) {
      Comparison comparison = new Comparison(servers, workload, options);
      comparison.measure();
      workload.contestants(options.engines).forEach(engine -> rows.add(comparison.row(engine)));
    }
    System.out.printf(
        "%,d records in %d partitions, %d cores, %s; medians of %d runs%n%n%s%n",
        options.records,
        options.partitions,
        Runtime.getRuntime().availableProcessors(),
        String.join(" ", options.jvmOptions()),
        options.runs,
        Comparison.heading());
    rows.forEach(System.out::println);
  }
}
