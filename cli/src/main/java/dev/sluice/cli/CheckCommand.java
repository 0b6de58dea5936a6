package dev.sluice.cli;

import dev.sluice.conf.Job;
import dev.sluice.engine.JobCheck;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code sluice check}. */
@Command(name = "check", description = "Checks a job file and all its SQL, with no server running.")
final class CheckCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private JobOptions options;

  @Option(
      names = "--connect",
      description = "Also tries every topic, table, family and right that the job needs.")
  private boolean connect;

  @Override
  public void run() {
    Job job = JobCheck.offline(options.read());
    if (connect) {
      JobCheck.connected(job);
    }
    Sluice.of(command)
        .out()
        .println(
            "The job '"
                + job.name()
                + "' has no mistakes"
                + (connect ? ", and all that it needs." : "."));
  }
}
