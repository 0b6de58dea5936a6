package dev.sluice.cli;

import dev.sluice.conf.Job;
import dev.sluice.conf.Position;
import dev.sluice.engine.run.JobRun;
import dev.sluice.engine.run.Scope;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code sluice run}. */
@Command(
    name = "run",
    description = "Runs a job from its stored offsets. SIGTERM commits the batch and ends it.")
final class RunCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private JobOptions options;

  @Option(names = "--until-caught-up", description = "Stops at the log ends seen at the start.")
  private boolean untilCaughtUp;

  @Option(
      names = "--skip",
      paramLabel = "TOPIC:PARTITION=OFFSET",
      description = "Passes over one bad record. May be given several times.")
  private List<String> skips = new ArrayList<>();

  @Override
  public void run() {
    Job job = options.load();
    List<Position> records = new ArrayList<>();
    for (String skip : skips) {
      if (!skip.contains("=")) {
        throw new ParameterException(
            command.commandLine(),
            "Invalid --skip: '" + skip + "' is not TOPIC:PARTITION=OFFSET, such as orders:0=123");
      }
      records.add(PositionOption.parse(command, "--skip", skip, job));
    }
    new JobRun(job, untilCaughtUp ? Scope.untilCaughtUp() : Scope.live())
        .skip(records)
        .showProgress(Sluice.of(command).err())
        .run();
  }
}
