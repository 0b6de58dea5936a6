package dev.sluice.cli;

import static java.util.stream.Collectors.toList;

import dev.sluice.conf.Job;
import dev.sluice.conf.Position;
import dev.sluice.conf.SluiceException;
import dev.sluice.conf.SourceConf;
import dev.sluice.engine.JobFiles;
import dev.sluice.engine.KeptState;
import dev.sluice.engine.run.FailureMessages;
import dev.sluice.offsets.Commit;
import dev.sluice.offsets.CommitRecord;
import dev.sluice.offsets.JobOffsets;
import dev.sluice.offsets.Move;
import dev.sluice.offsets.RecordJson;
import dev.sluice.offsets.StateChoice;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sluice offsets}. None of its commands starts Spark. */
@Command(
    name = "offsets",
    description = "Shows and changes a job's stored offsets.",
    subcommands = {
      OffsetsCommand.Show.class,
      OffsetsCommand.History.class,
      OffsetsCommand.Reset.class,
      OffsetsCommand.Export.class,
      OffsetsCommand.Import.class
    })
final class OffsetsCommand {
  /** Opens the job's store and topics around the command's own work. */
  abstract static class Base implements Runnable {
    @Spec CommandSpec command;
    @Mixin private JobOptions options;

    abstract void runOn(Job job, JobOffsets offsets, OffsetsReport report);

    @Override
    public void run() {
      Job job = options.load();
      try (JobOffsets offsets = new JobOffsets(job, sourcesInUse(job))) {
        runOn(job, offsets, new OffsetsReport(job, offsets, out()));
      } catch (ParameterException usage) {
        throw usage;
      } catch (RuntimeException failure) {
        throw FailureMessages.explained(failure);
      }
    }

    PrintStream out() {
      return Sluice.of(command).out();
    }

    /** A source that no SQL names is never read, and its topic need not exist. */
    private static List<SourceConf> sourcesInUse(Job job) {
      return job.sources().stream().filter(source -> isNamed(source, job)).collect(toList());
    }

    private static boolean isNamed(SourceConf source, Job job) {
      Pattern name = Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(source.table()) + "(?!\\w)");
      return job.pipelines().stream().anyMatch(pipeline -> name.matcher(pipeline.sql()).find());
    }
  }

  /** Previews a move, and makes it only when told to. */
  abstract static class Change extends Base {
    @Option(names = "--execute", description = "Makes the change. The job must be stopped.")
    private boolean execute;

    @Option(
        names = "--discard-state",
        description = "Goes on with no state, instead of that which the job had at those offsets.")
    private boolean discardState;

    abstract Move plan(Job job, JobOffsets offsets);

    @Override
    void runOn(Job job, JobOffsets offsets, OffsetsReport report) {
      StateChoice state = offsets.stateFor(plan(job, offsets));
      Move move = discardState ? state.discard() : state.restore(KeptState.of(job));
      String outcome =
          execute
              ? "Stored as batch " + offsets.execute(move).batch() + " in " + offsets.store() + "."
              : "Nothing has changed. Add --execute to store these offsets.";
      report.move(move);
      if (!move.stateAfter().equals(move.stateBefore())) {
        out()
            .println(
                move.stateAfter().isEmpty()
                    ? "The job goes on from there with no state."
                    : "The job goes on with the state that it had there.");
      }
      out().println(outcome);
    }
  }

  @Command(name = "show", description = "Shows the stored offsets, with lag in records and time.")
  static final class Show extends Base {
    @Option(names = "--json", description = "Prints one JSON object.")
    private boolean json;

    @Override
    void runOn(Job job, JobOffsets offsets, OffsetsReport report) {
      if (json) {
        report.lagJson();
      } else {
        report.lagTable();
      }
    }
  }

  @Command(name = "history", description = "Lists the commits that are kept, oldest first.")
  static final class History extends Base {
    @Option(names = "--json", description = "Prints a JSON object for each commit.")
    private boolean json;

    @Override
    void runOn(Job job, JobOffsets offsets, OffsetsReport report) {
      List<Commit> commits = offsets.store().history();
      if (json) {
        commits.forEach(commit -> out().println(RecordJson.toJson(commit)));
      } else {
        report.history(commits);
      }
    }
  }

  @Command(name = "reset", description = "Moves the stored offsets to a position.")
  static final class Reset extends Change {
    @Option(
        names = "--to",
        required = true,
        paramLabel = "POSITION",
        description = PositionOption.FORMS)
    private String to;

    @Override
    Move plan(Job job, JobOffsets offsets) {
      Position position = PositionOption.parse(command, "--to", to, job);
      return offsets.planReset(position);
    }
  }

  @Command(name = "export", description = "Prints the stored record, for import.")
  static final class Export extends Base {
    @Override
    void runOn(Job job, JobOffsets offsets, OffsetsReport report) {
      CommitRecord record =
          offsets
              .store()
              .read()
              .orElseThrow(
                  () -> new SluiceException("There are no offsets in " + offsets.store() + "."));
      out().println(RecordJson.toJson(record).toPrettyString());
    }
  }

  @Command(name = "import", description = "Stores the offsets that export printed.")
  static final class Import extends Change {
    @Parameters(index = "1", paramLabel = "FILE", description = "What export printed.")
    private String file;

    @Override
    Move plan(Job job, JobOffsets offsets) {
      try {
        return offsets.planImport(RecordJson.record(new JobFiles().read(file), file), file);
      } catch (IOException e) {
        throw new ParameterException(command.commandLine(), "Cannot read " + file + ": " + e, e);
      }
    }
  }
}
