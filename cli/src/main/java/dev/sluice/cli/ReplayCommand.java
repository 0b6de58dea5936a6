package dev.sluice.cli;

import dev.sluice.conf.Job;
import dev.sluice.conf.Position;
import dev.sluice.conf.SluiceException;
import dev.sluice.engine.run.JobRun;
import dev.sluice.engine.run.Progress;
import dev.sluice.engine.run.Scope;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code sluice replay}. */
@Command(
    name = "replay",
    description = "Runs a past range again into other destinations, and commits nothing.")
final class ReplayCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private JobOptions options;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "POSITION",
      description = PositionOption.FORMS)
  private String from;

  @Option(
      names = "--until",
      paramLabel = "POSITION",
      description = "Where to stop; by default at the log ends seen at the start.")
  private @Nullable String until;

  @Option(
      names = "--into",
      required = true,
      arity = "1..*",
      paramLabel = "DEST=OTHER",
      description = "Sends what the job writes to DEST to OTHER. Sinks not named do not run.")
  private Map<String, String> into = new LinkedHashMap<>();

  @Override
  public void run() {
    Job job = options.load().redirect(into);
    Position start = PositionOption.parse(command, "--from", from, job);
    Optional<Position> end =
        Optional.ofNullable(until).map(text -> PositionOption.parse(command, "--until", text, job));
    Sluice sluice = Sluice.of(command);
    Progress done = new JobRun(job, Scope.replay(start, end)).showProgress(sluice.err()).run();
    if (!done.isComplete()) {
      throw new SluiceException(
          "The replay was stopped before its end, and keeps no offsets. Run it again in full.");
    }
    sluice
        .out()
        .printf(
            Locale.ROOT,
            "Replayed %,d records into %s. No offset has moved.%n",
            done.records(),
            String.join(", ", into.values()));
  }
}
