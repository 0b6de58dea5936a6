package dev.sluice.cli;

import dev.sluice.engine.trial.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code sluice try}. */
@Command(
    name = "try",
    description =
        "Runs a job on files, with no server, and prints what it would write as JSON lines.")
final class TryCommand implements Callable<Integer> {
  @Spec private CommandSpec command;
  @Mixin private JobOptions options;

  @Option(
      names = "--input",
      required = true,
      arity = "1..*",
      paramLabel = "TABLE=FILE",
      description =
          "A source's messages, one a line, or an HBase or Hive table's rows as JSON lines. A table's files are read in order.")
  private List<String> inputs = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Trial trial = new Trial(options.load());
    for (String input : inputs) {
      String[] parts = input.split("=", 2);
      if (parts.length < 2 || !trial.takes(parts[0])) {
        throw usage(
            "--input "
                + input
                + " names no table of the job. Write TABLE=FILE, with one of: "
                + String.join(", ", trial.tables()));
      }
      Path file = Paths.get(parts[1]);
      if (!Files.isReadable(file) || Files.isDirectory(file)) {
        throw usage("--input " + input + ": cannot read the file " + file.toAbsolutePath());
      }
      trial.add(parts[0], file);
    }
    trial.run(Sluice.of(command).out());
    return ExitCode.OK;
  }

  private ParameterException usage(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
