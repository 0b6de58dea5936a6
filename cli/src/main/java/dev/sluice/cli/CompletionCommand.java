package dev.sluice.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code sluice completion}. */
@Command(
    name = "completion",
    description = {
      "Prints a script that completes commands, options and files in bash and zsh.",
      "Save it to a file, and source that from the shell's start-up file."
    })
final class CompletionCommand implements Runnable {
  @Spec private CommandSpec command;

  @Override
  public void run() {
    CommandSpec program = command.root();
    String script = AutoComplete.bash(program.name(), program.commandLine());
    // Picocli turns the shell's own completion of file names off, as JOB may be a URI and so is
    // text.
    Sluice.of(command).out().print(script.replace("compopt +o default", "compopt -o default"));
  }
}
