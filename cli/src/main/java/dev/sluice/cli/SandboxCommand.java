package dev.sluice.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** {@code sluice sandbox}: hands its arguments and this process's streams to the sandbox's tool. */
@Command(
    name = "sandbox",
    description = {
      "A real Kafka and HBase on this machine, to play with: up, down and more.",
      "It needs Sluice's source tree."
    },
    subcommands = SandboxHiveCommand.class,
    preprocessor = SandboxCommand.TakeAll.class)
final class SandboxCommand implements Callable<Integer> {
  private final List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return SandboxLauncher.program("SandboxTool", arguments).inheritIO().start().waitFor();
  }

  /** Leaves even {@code --help} to the tool, if there is one. */
  static final class TakeAll implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> args, CommandSpec command, ArgSpec option, Map<String, Object> info) {
      boolean ownHelp =
          !SandboxLauncher.isAvailable() && (args.contains("--help") || args.contains("-h"));
      boolean isHive = !args.isEmpty() && args.peek().equals(SandboxHiveCommand.NAME);
      while (!args.isEmpty() && !ownHelp && !isHive) {
        ((SandboxCommand) command.userObject()).arguments.add(args.pop());
      }
      return false;
    }
  }
}
