package dev.sluice.bench;

import dev.sluice.bench.decode.DecodeCommand;
import dev.sluice.bench.functions.FunctionsCommand;
import dev.sluice.sandbox.BackgroundSandbox;
import dev.sluice.sandbox.Sandbox;
import dev.sluice.sandbox.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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
      ShapesCommand.class,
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
    System.exit(commandLine().execute(args));
  }

  private static CommandLine commandLine() {
    return new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true);
  }

  @Command(name = "table", description = "Measures every target: run, latency and start.")
  int table() {
    return Stream.of("run", "latency", "start")
        .mapToInt(command -> commandLine().execute(command))
        .reduce(0, Math::max);
  }

  @Command(
      name = "run",
      description = "Compares the engines' rates, and draws bench/target/speed.svg.")
  void run(@Mixin RunOptions options) throws IOException, InterruptedException {
    if ((options.records != 0 && options.records <= Race.START_UP_RECORDS) || options.runs < 1) {
      throw new ParameterException(
          spec.commandLine(),
          "Give at least one run, of more than " + Race.START_UP_RECORDS + " records");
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
    System.out.printf(
        "%d partitions, %d cores, %s; medians of %d runs%n%n%s%n",
        options.partitions,
        Runtime.getRuntime().availableProcessors(),
        String.join(" ", options.jvm.all()),
        options.runs,
        Comparison.HEADING);
    List<Comparison> done = new ArrayList<>();
    for (Goal goal : options.workloads) {
      Comparison comparison =
          Comparison.measure(goal, servers, options, done.isEmpty() ? options.warmUps : 0);
      comparison.rows().forEach(System.out::println);
      done.add(comparison);
      Files.writeString(Project.ROOT.resolve("bench/target/speed.svg"), Chart.svg(done));
    }
  }
}
