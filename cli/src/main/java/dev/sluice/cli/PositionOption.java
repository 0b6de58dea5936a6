package dev.sluice.cli;

import dev.sluice.conf.Job;
import dev.sluice.conf.Position;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** A position on the command line. It is read after the job, whose time zone it may need. */
final class PositionOption {
  static final String FORMS =
      "earliest, latest, an ISO time, an age (2h), batch:N, group:NAME or topic:0=120,topic:1=98.";

  private PositionOption() {}

  static Position parse(CommandSpec command, String option, String text, Job job) {
    try {
      return Position.parse(text, job.timeZone());
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          command.commandLine(), "Invalid " + option + ": " + e.getMessage(), e);
    }
  }
}
